"""The study from end to end."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hapi.database import connect
from hapi.errors import HapiError
from hapi.settings import PathLike
from hapi.studies.arrays import Floats
from hapi.studies.definitions.words import Corpus
from hapi.studies.early_warning import figures, fitting
from hapi.studies.early_warning.results import ALL, BRADEN, NOTES, STRUCTURED, Prediction, task_tables
from hapi.studies.randomness import library_seed, stream
from hapi.studies.risk import reporting
from hapi.studies.risk.calibration import Calibration, fit_calibration
from hapi.studies.risk.cross_fitting import Plan, plan_fits
from hapi.studies.risk.inputs import early_warning_inputs, feature_columns, in_batches, nursing_needs_inputs
from hapi.studies.risk.options import RECALL
from hapi.studies.risk.saved_model import save_model
from hapi.studies.risk.variables import Features
from hapi.studies.run_writer import RunWriter, start_run
from hapi.studies.runs import Build, Run
from hapi.studies.splits import holdout
from hapi.studies.terminal import print_ending

FEWEST_CASES = 30
TEST_SHARE = 0.3
MOST_CONTROLS = 50_000
# A set of features is compared only if this share of the days has it.
LEAST_COVERAGE = 0.05
DAILY, AT_24_HOURS = "daily", "at 24 h"


@dataclass(frozen=True)
class Sources:
    """What is known on each day. A set that the source lacks is None."""

    structured: pd.DataFrame
    braden: pd.DataFrame | None
    needs: pd.DataFrame | None
    notes: Corpus | None


def study_early_warning(
    *,
    db: PathLike | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    recall: float = RECALL,
    progress: bool = True,
) -> Run:
    """Runs `hapi study early-warning`, whose options these are, or takes up the same run where it stopped."""
    if not 0 < recall <= 1:
        raise HapiError(f"The recall is a share above 0 and at most 1, such as 0.7, and not {recall:g}.")
    with connect(db, needs_features=True) as connection:
        build, features = Build.of(connection), Features.of(connection)
        days = _load_days(connection)
        settings = {
            "recall": recall,
            "test_share": TEST_SHARE,
            "boosting": fitting.BOOSTING | {"rounds": fitting.ROUNDS},
            "is_proxy": features.uses_proxies,
        }
        with start_run("early-warning", settings, seed, build, db, out) as writer:
            if not writer.run.finished_at:
                sources = _load_sources(connection, days, progress)
                connection.close()  # frees the notes that DuckDB has cached
                _fit_and_report(writer, features, days, sources, progress)
            return writer.run


def print_summary(run: Run) -> None:
    shown = ["auroc", "auprc", "sensitivity", "ppv", "alerts_per_100"]
    titles = {DAILY: "Each day: an injury in the next 72 h", AT_24_HOURS: "At 24 h: an injury later in the stay"}
    for task, rows in run.table("metrics").groupby("task", sort=False):
        chosen = pd.concat(rows[rows["metric"] == metric] for metric in shown)
        reporting.print_estimates(run, titles[str(task)], chosen, "features", "metric", 2)
    if "differences" in run.tables:
        daily = run.table("differences").query("task == @DAILY")
        reporting.print_estimates(run, "Differences in the daily task", daily, "comparison", "metric")
    reporting.print_estimates(run, "Lead time", run.table("lead_time"), "features", "metric", 2)
    print_ending(run)


def _load_days(connection: DuckDBPyConnection) -> pd.DataFrame:
    if not connection.sql("select has_chart from core.source_coverage").fetchall()[0][0]:
        raise HapiError("This build has no skin assessments, from which the early warning takes its outcome.")
    days: pd.DataFrame = connection.sql(
        """
        select
            days.*, sex, ethnicity, insurance,
            case when age < 50 then 'under 50' when age < 65 then '50 to 64' when age < 80 then '65 to 79'
                else '80 or more' end as age_band
        from features.early_warning_days as days join core.stays using (hadm_id)
        order by hadm_id, predict_at
        """
    ).df()
    reporting.require_enough(days, FEWEST_CASES, "a new or worsened injury within 72 h of a charted day")
    if not connection.sql("select 1 from core.observations limit 1").fetchall():
        raise HapiError("This build has no observations, and the study needs Braden scores, vital signs and labs.")
    return days


def _load_sources(connection: DuckDBPyConnection, days: pd.DataFrame, progress: bool) -> Sources:
    def read(connection: DuckDBPyConnection, times: pd.DataFrame) -> pd.DataFrame:
        needs = nursing_needs_inputs(connection, times, "latest")[["surgery_hours", "total_a", "total_b"]]
        flags = feature_columns(connection, times, "braden_at", ["is_high_risk"])
        return early_warning_inputs(connection, times).join([needs, flags])

    inputs, notes = in_batches(read, connection, days, progress), fitting.recent_notes(connection, days)
    braden, needs = (
        inputs[["braden_total", "is_high_risk"]],
        inputs[["male", "age", "surgery_hours", "total_a", "total_b"]],
    )
    return Sources(
        inputs.drop(columns=["is_high_risk", "surgery_hours", "total_a", "total_b"]),
        braden if braden["braden_total"].notna().mean() >= LEAST_COVERAGE else None,
        needs if needs["total_b"].notna().mean() >= LEAST_COVERAGE else None,
        notes if np.mean(notes.lengths > 0) >= LEAST_COVERAGE else None,
    )


def _fit_and_report(
    writer: RunWriter, features: Features, days: pd.DataFrame, sources: Sources, progress: bool
) -> None:
    run = writer.run
    days = days.assign(is_test=holdout(days["subject_id"], days["label"], TEST_SHARE, stream(run.seed, "split")))
    first_days = days[days["is_first_day"]].assign(label=days["stay_label"])
    tasks = {DAILY: days}
    if all(
        reporting.has_enough(first_days[first_days["is_test"] == side], FEWEST_CASES // 4) for side in (True, False)
    ):
        tasks[AT_24_HOURS] = first_days

    parts: dict[str, list[pd.DataFrame]] = {}
    curves = {}
    for task, rows in tasks.items():
        test = rows[rows["is_test"]]
        predictions = _predict(writer, features, task, rows, sources, progress)
        curves[task] = {name: [(test["label"], each.risks)] for name, each in predictions.items()}
        for name, table in task_tables(test, predictions, task == DAILY, stream(run.seed, "bootstrap", task)).items():
            table.insert(0, "task", task)
            parts.setdefault(name, []).append(table)
    tables = {name: pd.concat(each) for name, each in parts.items()}
    tables["cohort"] = (
        pd.concat(tasks, names=["task"])
        .groupby(["task", "is_test"])
        .agg(
            patients=("subject_id", "nunique"),
            stays=("hadm_id", "nunique"),
            rows=("label", "size"),
            cases=("label", "sum"),
        )
        .reset_index()
    )
    writer.finish(tables, figures.draw(curves, tables), _notes(run, days, sources, AT_24_HOURS in tasks))


def _predict(
    writer: RunWriter, features: Features, task: str, rows: pd.DataFrame, sources: Sources, progress: bool
) -> dict[str, Prediction]:
    """Each set's predictions for the test rows. The index of `rows` is their place among the days."""
    run, places, is_test = writer.run, rows.index.to_numpy(), rows["is_test"].to_numpy()
    plan = plan_fits(rows, is_test, MOST_CONTROLS, stream(run.seed, "folds", task))
    structured = sources.structured.iloc[places]
    boost = partial(fitting.fit_boosting, plan, variables=features.variables, seed=library_seed(stream(run.seed, task)))
    needs_name = "nursing needs" + " (proxy)" * features.uses_proxies

    def fit_structured() -> Floats:
        fitted = boost(structured)
        if task == DAILY:
            calibration, threshold = _calibrate(plan, fitted.log_odds, run.settings["recall"])
            outcome = "new or worsened pressure injury within 72 h"
            model = (fitted.columns, fitted.predictor, calibration)
            save_model(run, features, *model, outcome=outcome, youngest_age=15, threshold=threshold)
        return fitted.log_odds

    def run_fits(fits: dict[str, Callable[[], Floats]]) -> dict[str, Floats]:
        steps = {
            f"{task}-{name}": partial(lambda fit: pd.DataFrame({"log_odds": fit()}), fit) for name, fit in fits.items()
        }
        frames = writer.steps(steps, f"Fitting: {task}", reporting.JOBS, progress)
        return {name: frame["log_odds"].to_numpy() for name, frame in zip(fits, frames, strict=True)}

    log_odds: dict[str, Floats] = {}
    fits: dict[str, Callable[[], Floats]] = {}
    extra = pd.DataFrame(index=structured.index)
    if sources.braden is not None:
        totals = sources.braden["braden_total"].iloc[places]
        log_odds[BRADEN] = -totals.fillna(totals[~is_test].median()).fillna(0).to_numpy(float)
    if sources.needs is not None:
        needs = sources.needs.iloc[places]
        fits[needs_name] = lambda: fitting.fit_logistic(plan, needs).log_odds
        extra = needs.drop(columns=["male", "age"])
    fits[STRUCTURED] = fit_structured
    if sources.notes is not None:
        fits[NOTES] = partial(fitting.note_log_odds, plan, sources.notes, places)
    log_odds |= run_fits(fits)
    if NOTES in log_odds:
        extra = extra.assign(notes=log_odds[NOTES])
    if len(extra.columns):
        log_odds |= run_fits({ALL: lambda: boost(structured.join(extra)).log_odds})

    predictions = {}
    for name, each in log_odds.items():
        calibration, threshold = _calibrate(plan, each, run.settings["recall"])
        risks = calibration.risks(each[is_test])
        predictions[name] = Prediction(risks, risks >= threshold, threshold)
    if sources.braden is not None:
        is_high_risk = sources.braden["is_high_risk"].to_numpy()[places[is_test]] == 1
        predictions[BRADEN] = Prediction(predictions[BRADEN].risks, is_high_risk, np.nan)
    return predictions


def _calibrate(plan: Plan, log_odds: Floats, recall: float) -> tuple[Calibration, float]:
    """The calibration, and the highest threshold that reaches the recall, both from the training patients."""
    unseen, labels = log_odds[~plan.is_test], plan.labels[~plan.is_test]
    calibration = fit_calibration(unseen, labels)
    return calibration, float(np.quantile(calibration.risks(unseen[labels == 1]), 1 - recall, method="lower"))


def _notes(run: Run, days: pd.DataFrame, sources: Sources, has_first_day_task: bool) -> list[str]:
    notes = [
        f"{len(days):,} patient days, of which {days['label'].sum():,} come within 72 h before one of "
        f"{days['hadm_id'][days['label'] == 1].nunique():,} injuries.",
        f"Alerts are set to a recall of {run.settings['recall']:.0%} on the training patients. "
        "Braden alerts at 12 or less.",
        "The saved model is the daily one on structured data. It holds no word of any note.",
    ]
    if sources.braden is not None and (unscored := sources.braden["braden_total"].isna().mean()):
        notes.append(f"{unscored:.1%} of the days have no Braden total yet. They get the median, and no Braden alert.")
    if run.settings["is_proxy"] and sources.needs is not None:
        notes.append("PROXY: MIMIC has no Nursing Needs Score, so that set is an unvalidated stand-in for part B.")
    for what, source in {
        "a Braden total": sources.braden,
        "nursing needs": sources.needs,
        "notes": sources.notes,
    }.items():
        if source is None:
            notes.append(f"Under {LEAST_COVERAGE:.0%} of the days have {what}, so that set is not compared.")
    if not sources.structured[["vasopressor", "sedative", "paralytic", "steroid"]].to_numpy().any():
        notes.append("No day has a drug of the four classes, so the models know nothing of medications.")
    if not has_first_day_task:
        notes.append("Too few cases were in a charted unit at 24 h, so there is no prediction at 24 h.")
    return [*notes, reporting.RESEARCH_NOTICE]
