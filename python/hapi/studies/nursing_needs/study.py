"""The study from end to end."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hapi.database import connect
from hapi.defaults import DEFAULT_DEFINITION
from hapi.errors import HapiError
from hapi.settings import PathLike
from hapi.studies import plots
from hapi.studies.arrays import Floats
from hapi.studies.bootstrap import Estimate, PatientBootstrap
from hapi.studies.label_views import chosen_views, label_views
from hapi.studies.nursing_needs.regression import (
    REPEATS,
    TEST_SHARE,
    Split,
    draw_splits,
    odds_ratios,
    tested_calibration,
)
from hapi.studies.progress import tracked
from hapi.studies.randomness import stream
from hapi.studies.risk import reporting
from hapi.studies.risk.encoding import Column, encode, learn_columns
from hapi.studies.risk.inputs import nursing_needs_inputs
from hapi.studies.risk.predictors import Linear, fit_linear
from hapi.studies.risk.saved_model import save_model
from hapi.studies.risk.variables import Features
from hapi.studies.run_writer import RunWriter, start_run
from hapi.studies.runs import Build, Run
from hapi.studies.splits import patient_numbers
from hapi.studies.terminal import print_ending

FEWEST_CASES = 20
SHARED_FACTORS = ["male", "age", "surgery_hours"]
FACTOR_SETS = {"A": "total_a", "B": "total_b", "AB": "total_ab"}
PROXY_SETS = {"B (proxy)": "total_b"}


@dataclass(frozen=True)
class Fit:
    split: Split
    columns: list[Column]
    model: Linear
    test_log_odds: Floats
    estimates: dict[str, Estimate]


def study_nursing_needs(
    *,
    db: PathLike | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    definition: str = DEFAULT_DEFINITION,
    progress: bool = True,
) -> Run:
    """Runs `hapi study nursing-needs`, whose options these are."""
    with connect(db, needs_features=True) as connection:
        build, features = Build.of(connection), Features.of(connection)
        [view] = chosen_views([definition], label_views(connection))
        stays, factor_sets = _load_stays(connection, view, features.uses_proxies)
    cohort = stays[stays["group"].isin(["case", "control"])].reset_index(drop=True)
    reporting.require_enough(cohort, FEWEST_CASES, f"an injury under {view} after their nursing needs were scored")
    settings = {"definition": view, "repeats": REPEATS, "test_share": TEST_SHARE, "is_proxy": features.uses_proxies}
    with start_run("nursing-needs", settings, seed, build, db, out) as writer:
        if not writer.run.finished_at:
            _fit_and_report(writer, features, cohort, factor_sets, reporting.cohort_table(stays["group"]), progress)
        return writer.run


def print_summary(run: Run) -> None:
    metrics = run.table("metrics")
    shown = metrics[metrics["metric"].isin(["accuracy", "sensitivity", "specificity", "auroc"])]
    reporting.print_estimates(run, f"Means of {REPEATS} fits", shown, "metric", "factors")
    reporting.print_estimates(run, "Odds ratios of the median model", run.table("odds_ratios"), "factor", "factors", 2)
    print_ending(run)


def _load_stays(connection: DuckDBPyConnection, view: str, uses_proxies: bool) -> tuple[pd.DataFrame, dict[str, str]]:
    """Every stay with its factors and its `group`: case, control, or why it is left out."""
    stays = connection.execute(
        """
        select
            labels.subject_id,
            hadm_id,
            window_ends_at as predict_at,
            coalesce(label, 0) as label,
            case
                when status = 'excluded' then 'excluded: ' || reason
                when discharged_at <= window_ends_at then 'left before the prediction'
                when onset_at <= window_ends_at then 'injured before the prediction'
                else status
            end as "group"
        from labels.all_labels as labels
        join evidence.baseline_windows using (hadm_id)
        join core.stays using (hadm_id)
        where definition || '_v' || version = ?
        order by hadm_id
        """,
        [view],
    ).df()
    if stays.empty:
        raise HapiError("Too few cases: this build has no stays.")
    stays = stays.join(nursing_needs_inputs(connection, stays))
    # The sets are compared on the same stays, so a part A that is seldom scored would cost most of them.
    scored = stays[list(FACTOR_SETS.values())].count()
    if not scored["total_b"]:
        wanted = "Braden mobility, Braden activity and a diet" if uses_proxies else "all seven needs_ items of part B"
        raise HapiError(f"No stay has {wanted} among the observations of its first 24 h, and the study needs them.")
    has_part_a = scored["total_ab"] >= scored["total_b"] / 2
    factor_sets = PROXY_SETS if uses_proxies else FACTOR_SETS if has_part_a else {"B": "total_b"}
    is_labelled = stays["group"].isin(["case", "control"])
    stays.loc[is_labelled & stays[SHARED_FACTORS].isna().any(axis=1), "group"] = "sex not known"
    stays.loc[is_labelled & stays[list(factor_sets.values())].isna().any(axis=1), "group"] = "no admission score"
    return stays, factor_sets


def _fit_and_report(
    writer: RunWriter,
    features: Features,
    cohort: pd.DataFrame,
    factor_sets: dict[str, str],
    groups: pd.DataFrame,
    progress: bool,
) -> None:
    run = writer.run
    labels, patients = cohort["label"].to_numpy(np.int64), patient_numbers(cohort["subject_id"])
    resamples = PatientBootstrap(patients, stream(run.seed, "bootstrap"))
    fits: dict[str, list[Fit]] = {name: [] for name in factor_sets}
    for split in tracked(draw_splits(patients, labels, run.seed), "Fitting", progress):
        for name, total in factor_sets.items():
            fits[name].append(_fit(cohort, [*SHARED_FACTORS, total], split, resamples))

    metrics, repeats, ratios = [], [], []
    for name, each in fits.items():
        averages = {metric: Estimate.mean([fit.estimates[metric] for fit in each]) for metric in each[0].estimates}
        metrics += reporting.tidy(averages, factors=name)
        # The upper of the two middle models.
        median = sorted(each, key=lambda fit: fit.estimates["auroc"].value)[len(each) // 2]
        repeats += [
            {"factors": name, "repeat": repeat, "is_median": fit is median}
            | {metric: estimate.value for metric, estimate in fit.estimates.items()}
            for repeat, fit in enumerate(each, 1)
        ]
        rows = median.split.training
        found = odds_ratios(median.model, encode(cohort.iloc[rows], median.columns), labels[rows], patients[rows])
        ratios.append(pd.DataFrame({"factors": name, "factor": [each.input for each in median.columns]}).join(found))
        if factor_sets[name] == "total_b":
            splits, test_log_odds = [fit.split for fit in each], [fit.test_log_odds for fit in each]
            calibration = tested_calibration(median.split, splits, test_log_odds, labels)
            save_model(
                run,
                features,
                median.columns,
                median.model,
                calibration,
                outcome=f"pressure injury in this stay ({run.settings['definition']})",
                youngest_age=min(18, int(cohort["age"].min())),
                threshold=float(calibration.risks(np.zeros(1))[0]),
            )

    tables = {
        "cohort": groups,
        "metrics": pd.DataFrame(metrics),
        "repeats": pd.DataFrame(repeats),
        "odds_ratios": pd.concat(ratios),
    }
    curves = {name: [(labels[fit.split.test], fit.test_log_odds) for fit in each] for name, each in fits.items()}
    writer.finish(
        {name: table.assign(is_proxy=features.uses_proxies) for name, table in tables.items()},
        {"roc": plots.roc_figure({"Nursing needs on admission": curves})},
        _notes(run, cohort, factor_sets),
    )


def _fit(cohort: pd.DataFrame, factors: list[str], split: Split, resamples: PatientBootstrap) -> Fit:
    labels, inputs = cohort["label"].to_numpy(np.int64), cohort[factors]
    columns = learn_columns(inputs.iloc[split.training], {}, imputes=False)
    if not columns:
        raise HapiError(f"The stays do not differ in {', '.join(factors)}, so there is nothing to learn from.")
    matrix = encode(inputs, columns)
    model = fit_linear(matrix[split.training], labels[split.training])
    log_odds = model.log_odds(matrix[split.test])
    metrics = partial(reporting.screening_metrics, labels[split.test], log_odds, log_odds >= 0)
    return Fit(split, columns, model, log_odds, resamples.estimate(metrics, split.test))


def _notes(run: Run, cohort: pd.DataFrame, factor_sets: dict[str, str]) -> list[str]:
    cases = int(cohort["label"].sum())
    notes = [f"{cases:,} cases and {len(cohort) - cases:,} controls under {run.settings['definition']}."]
    if factor_sets == PROXY_SETS:
        notes.append(
            "PROXY: MIMIC has no Nursing Needs Score. Part B is an unvalidated stand-in for four of its seven items "
            "(0 to 7), part A is not run, and only surgery that had ended by the prediction counts."
        )
    elif factor_sets == FACTOR_SETS:
        notes.append("Wound treatment includes ulcer care, so part A can leak the label. The saved model is B's.")
    else:
        notes.append("Only the B set was run: most stays lack some of part A's nine needs_ items.")
    notes += [
        f"{name} is the same in all stays, and is left out." for name in SHARED_FACTORS if np.ptp(cohort[name]) == 0
    ]
    return [*notes, "The paper split by stay; here a patient is on one side only.", reporting.RESEARCH_NOTICE]
