"""The study from end to end."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hapi.database import connect
from hapi.errors import HapiError
from hapi.settings import PathLike
from hapi.studies.malnutrition import daily, elimination, forest, results
from hapi.studies.randomness import library_seed, stream
from hapi.studies.risk import reporting
from hapi.studies.risk.encoding import encode, learn_columns
from hapi.studies.risk.inputs import feature_columns, in_batches, malnutrition_inputs, variable_of
from hapi.studies.risk.variables import Features
from hapi.studies.run_writer import RunWriter, start_run
from hapi.studies.runs import Build, Run
from hapi.studies.splits import holdout, undersample
from hapi.studies.terminal import print_ending, print_table

FEWEST_CASES = 30
TEST_SHARE = 0.3


def study_malnutrition(
    *, db: PathLike | None = None, out: PathLike | None = None, seed: int = 0, progress: bool = True
) -> Run:
    """Runs `hapi study malnutrition`, whose options these are, or takes up the same run where it stopped."""
    with connect(db, needs_features=True) as connection:
        build, features = Build.of(connection), Features.of(connection)
        stays, groups = _load_stays(connection, features.uses_proxies)
        settings = {
            "label": "malnutrition_v1",
            "is_proxy": features.uses_proxies,
            "test_share": TEST_SHARE,
            "forest": forest.PARAMETERS | {"trees": forest.TREES},
        }
        with start_run("malnutrition", settings, seed, build, db, out) as writer:
            if not writer.run.finished_at:
                _fit_and_report(writer, connection, features, stays, groups, progress)
            return writer.run


def print_summary(run: Run) -> None:
    mark = " [PROXY]" * run.settings["is_proxy"]
    reporting.print_estimates(run, f"48 h before discharge{mark}", run.table("metrics"), "metric", "model")
    if "differences" in run.tables:
        p_value = run.table("differences")["delong_p"].max()
        print(f"DeLong's test of the two AUROCs: p = {p_value:.2g}")
    print_table(run, f"Leading variables{mark}", run.table("importance")[["variable", "importance"]].head(8))
    reporting.print_estimates(run, f"The saved model, on any day{mark}", run.table("daily_metrics"), "metric", "model")
    print_ending(run)


def _load_stays(connection: DuckDBPyConnection, uses_proxies: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
    stays = connection.sql(
        """
        select
            labels.subject_id, hadm_id, label, malnutrition, diagnostic_category,
            status || ': ' || reason as "group", discharged_at - interval 48 hours as predict_at
        from labels.malnutrition_v1 as labels join core.stays using (hadm_id)
        order by hadm_id
        """
    ).df()
    if not uses_proxies and stays["malnutrition"].isna().all():
        raise HapiError("No stay has the dietitian's diagnosis. Fill the malnutrition column of the stays file.")
    cohort = stays.dropna(subset="label").astype({"label": np.int64}).reset_index(drop=True)
    what = "moderate or severe malnutrition" + " (by the proxy of discharge codes)" * uses_proxies
    reporting.require_enough(cohort, FEWEST_CASES, what)
    if not connection.sql("select 1 from core.observations limit 1").fetchall():
        raise HapiError("This build has no observations, and the study needs vital signs, labs and weights.")
    return cohort, reporting.cohort_table(stays["group"])


def _fit_and_report(
    writer: RunWriter,
    connection: DuckDBPyConnection,
    features: Features,
    stays: pd.DataFrame,
    groups: pd.DataFrame,
    progress: bool,
) -> None:
    run, labels = writer.run, stays["label"].to_numpy()
    inputs = in_batches(malnutrition_inputs, connection, stays, progress)
    is_test = holdout(stays["subject_id"], labels, TEST_SHARE, stream(run.seed, "split"))
    training = np.flatnonzero(~is_test)[undersample(labels[~is_test], stream(run.seed, "undersample"))]
    chosen, rounds = elimination.eliminate(
        writer, stays.iloc[training], inputs.iloc[training], features.variables, progress
    )
    columns = learn_columns(_only(inputs, chosen).iloc[training], features.variables, imputes=True)

    def fit_paper_model() -> pd.DataFrame:
        seed = library_seed(stream(run.seed, "forest"))
        model = forest.fit_forest(encode(inputs.iloc[training], columns), labels[training], seed, forest.TREES)
        importance = forest.variable_importance(model, columns).sort_values(ascending=False, kind="stable")
        votes = pd.DataFrame({"votes": model.output(encode(inputs[is_test], columns))})
        return pd.concat([votes, importance.rename_axis("variable").reset_index(name="importance")], axis=1)

    def fit_daily_model() -> pd.DataFrame:
        days = daily.sample_days(connection, run.seed)
        day_inputs = in_batches(lambda *given: _only(malnutrition_inputs(*given), chosen), connection, days)
        is_test_day = days["subject_id"].isin(stays["subject_id"][is_test]).to_numpy()
        return daily.fit_daily_model(run, features, days, day_inputs, is_test_day)

    steps = {"forest": fit_paper_model, "daily": fit_daily_model}
    fitted, daily_metrics = writer.steps(steps, "Growing forests", reporting.JOBS, progress)

    test = stays[is_test].assign(votes=fitted["votes"].dropna().to_numpy())
    test = test.join(feature_columns(connection, test, "must_at", ["must_total", "is_high_risk", "is_proxy"]))
    worked_out = int(test["is_proxy"][test["must_total"].notna()].sum())
    must = "MUST (proxy)" if features.uses_proxies or worked_out > test["must_total"].count() / 2 else "MUST"
    tables = results.holdout_tables(test, must, stream(run.seed, "bootstrap")) | {
        "cohort": groups,
        "elimination": rounds,
        "importance": fitted[["variable", "importance"]].dropna(),
        "characteristics": results.characteristics(stays, inputs, features.variables, stream(run.seed, "cohort")),
        "daily_metrics": daily_metrics,
    }
    title = "Malnutrition" + " (proxy: discharge codes)" * features.uses_proxies
    has_values = inputs.notna().any().groupby(variable_of).any()
    absent = list(has_values.index[~has_values])
    writer.finish(
        {name: table.assign(is_proxy=features.uses_proxies) for name, table in tables.items()},
        results.figures(test, tables, must, title),
        _notes(run, stays, test, rounds, worked_out, absent),
    )


def _only(inputs: pd.DataFrame, variables: Sequence[str]) -> pd.DataFrame:
    return inputs[[column for column in inputs.columns if variable_of(column) in variables]]


def _notes(
    run: Run, stays: pd.DataFrame, test: pd.DataFrame, rounds: pd.DataFrame, worked_out: int, absent: list[str]
) -> list[str]:
    notes = [
        f"{stays['label'].sum():,} of {len(stays):,} stays have malnutrition. The cohort table counts those left out.",
        f"Elimination kept {rounds['variables'][rounds['is_chosen']].item()} of {rounds['variables'].max()} variables.",
        f"{test['must_total'].count():,} of {len(test):,} test stays have a MUST score, of which {worked_out:,} were "
        "not charted but worked out from weights and diets.",
    ]
    if run.settings["is_proxy"]:
        notes.append("PROXY: MIMIC has no dietitian's diagnosis and no MUST. Discharge codes stand in for the label.")
    if not results.can_compare(test):
        notes.append("Too few test cases have a MUST score, so there is no comparison with MUST.")
    if test["diagnostic_category"].isna().all():
        notes.append("The source has no diagnostic categories, so prevalence is not broken down.")
    if absent:
        notes.append(f"No stay has a value of: {', '.join(absent)}.")
    return [
        *notes,
        "The paper split by stay and imputed from the whole cohort; here patients are split, and training stays give "
        "the medians.",
        reporting.RESEARCH_NOTICE,
    ]
