"""The paper's tables and figures. `test` has a row for each test stay, with its forest `votes` and its `must_total`."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from hapi.studies import plots
from hapi.studies.arrays import Floats, Mask
from hapi.studies.bootstrap import PatientBootstrap
from hapi.studies.malnutrition.delong import delong_test
from hapi.studies.malnutrition.forest import THRESHOLD
from hapi.studies.metrics import ratio, threshold_metrics
from hapi.studies.risk import reporting
from hapi.studies.risk.inputs import variable_of
from hapi.studies.risk.variables import Variable

FEWEST_SCORED_CASES = 5
FOREST = "MUST-Plus"
LEADING_VARIABLES = 20


def can_compare(test: pd.DataFrame) -> bool:
    return reporting.has_enough(test.dropna(subset="must_total"), FEWEST_SCORED_CASES)


def holdout_tables(test: pd.DataFrame, must: str, random: np.random.Generator) -> dict[str, pd.DataFrame]:
    resamples = PatientBootstrap(test["subject_id"], random)
    screening = reporting.screening_metrics
    everyone = resamples.estimate(partial(screening, test["label"], test["votes"], test["votes"] >= THRESHOLD))
    metrics = reporting.tidy(everyone, model=f"{FOREST}, all test stays", stays=len(test))
    tables = {"prevalence_by_category": _prevalence(test, resamples)}
    if can_compare(test):
        has_score = test["must_total"].notna().to_numpy()
        labels, votes, totals, flags = (
            test[name][has_score] for name in ("label", "votes", "must_total", "is_high_risk")
        )
        ours = resamples.estimate(partial(screening, labels, votes, votes >= THRESHOLD), has_score)
        theirs = resamples.estimate(partial(screening, labels, totals, flags), has_score)
        compared = reporting.tidy(ours, model=FOREST, stays=len(labels))
        metrics = compared + reporting.tidy(theirs, model=must, stays=len(labels)) + metrics
        differences = pd.DataFrame(reporting.tidy({name: ours[name] - theirs[name] for name in ours}))
        delong = delong_test(labels, votes, totals)
        differences.loc[differences["metric"] == "auroc", ["delong_z", "delong_p"]] = [delong.z, delong.p_value]
        tables["differences"] = differences
        tables["must_thresholds"] = pd.DataFrame(
            row
            for cut in range(1, 7)
            for row in reporting.tidy(
                resamples.estimate(partial(threshold_metrics, labels, totals >= cut), has_score), threshold=cut
            )
        )
    return {"metrics": pd.DataFrame(metrics)} | tables


def _prevalence(test: pd.DataFrame, resamples: PatientBootstrap) -> pd.DataFrame:
    rows = []
    for category, stays in test.groupby(test["diagnostic_category"].astype("string").fillna("not recorded")):
        share = partial(reporting.means, {"prevalence": stays["label"]})
        estimates = resamples.estimate(share, test.index.isin(stays.index))
        rows += reporting.tidy(estimates, category=category, stays=len(stays), cases=int(stays["label"].sum()))
    return pd.DataFrame(rows).sort_values("value", ascending=False, kind="stable")


def characteristics(
    stays: pd.DataFrame, inputs: pd.DataFrame, variables: Mapping[str, Variable], random: np.random.Generator
) -> pd.DataFrame:
    """Each variable at the prediction time in the whole cohort, with its standardised mean difference as `value`."""
    columns = {}
    for column in (column for column in inputs.columns if column.partition("@")[2] in ("", "0")):
        name, values = variable_of(column), inputs[column].astype(float)
        if variables[name].is_category:
            for number in np.unique(values.dropna()):
                columns[f"{name}: {variables[name].words[f'{number:g}']}"] = (values == number).where(values.notna())
        elif values.notna().any():
            columns[name] = values
    known, is_case = pd.DataFrame(columns).astype(float), stays["label"].to_numpy() == 1
    table = pd.DataFrame({"stays_known": known.count()})
    for group, rows in (("all", known), ("case", known[is_case]), ("control", known[~is_case])):
        table[f"{group}_mean"], table[f"{group}_sd"] = rows.mean(), rows.std()
    centred = (known - known.mean()).to_numpy().T
    powers = np.array([~np.isnan(centred), np.nan_to_num(centred), np.nan_to_num(centred) ** 2])
    estimates = PatientBootstrap(stays["subject_id"], random).estimate(
        lambda weights: dict(zip(known.columns, _mean_differences(powers, is_case, weights), strict=True))
    )
    intervals = pd.DataFrame([each.summary() for each in estimates.values()], list(estimates))
    return table.join(intervals).rename_axis("variable").reset_index()


def _mean_differences(powers: Floats, is_case: Mask, weights: Floats) -> Floats:
    """The difference in means over the root of the two groups' mean variance."""
    means, variances = [], []
    for group in (is_case, ~is_case):
        count, total, squares = powers @ (weights * group[:, None]).astype(float)
        means.append(ratio(total, count))
        variances.append(ratio(squares - total * means[-1], count - 1).clip(0))
    return ratio(means[0] - means[1], np.sqrt((variances[0] + variances[1]) / 2).round(6))


def figures(test: pd.DataFrame, tables: Mapping[str, pd.DataFrame], must: str, title: str) -> dict[str, Figure]:
    shown = test.dropna(subset="must_total") if can_compare(test) else test
    scores = {FOREST: "votes"} | ({must: "must_total"} if can_compare(test) else {})
    curves = {title: {name: [(shown["label"], shown[column])] for name, column in scores.items()}}
    leading, categories = tables["importance"].head(LEADING_VARIABLES), tables["prevalence_by_category"].head(25)
    return {
        "roc": plots.roc_figure(curves),
        "precision_recall": plots.precision_recall_figure(curves),
        "importance": _bars(title, "Highest Gini importance", leading["variable"], leading["importance"]),
        "prevalence_by_category": _bars(
            title, "Prevalence in the test stays", categories["category"], categories["value"]
        ),
    }


def _bars(title: str, measure: str, names: "pd.Series[str]", values: "pd.Series[float]") -> Figure:
    figure, [panel] = plots.figure_with_panels([title], measure, "")
    panel.barh(range(len(names)), values)
    # A category is the user's text, and a $ in it must not start a formula.
    panel.set_yticks(range(len(names)), [name[:40] for name in names], parse_math=False)
    panel.invert_yaxis()
    return figure
