"""The tables of one task, on the held-out patients."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from hapi.studies.arrays import Floats, Integers, Mask
from hapi.studies.bootstrap import Estimate, PatientBootstrap
from hapi.studies.metrics import ratio
from hapi.studies.risk import reporting
from hapi.studies.risk.calibration import calibration_metrics
from hapi.studies.risk.reporting import Row

BRADEN, NOTES, STRUCTURED, ALL = "braden", "notes", "structured", "all"
BENEFIT_THRESHOLDS = (0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3)
RISK_BINS = 10
SUBGROUPS = ("sex", "age_band", "ethnicity", "insurance")
FEWEST_SUBGROUP_CASES = 5


@dataclass(frozen=True)
class Prediction:
    risks: Floats
    is_flagged: Mask
    threshold: float


def task_tables(
    test: pd.DataFrame, predictions: Mapping[str, Prediction], is_daily: bool, random: np.random.Generator
) -> dict[str, pd.DataFrame]:
    labels, resamples = test["label"].to_numpy(), PatientBootstrap(test["subject_id"], random)
    estimates = {name: resamples.estimate(partial(_metrics, labels, each)) for name, each in predictions.items()}
    everyone = Prediction(np.ones(len(test)), np.ones(len(test), bool), 0)
    rows = {
        "metrics": [
            row
            for name, each in estimates.items()
            for row in reporting.tidy(each, features=name, threshold=predictions[name].threshold)
        ],
        "differences": _differences(estimates),
        "calibration": [row for name, each in predictions.items() for row in _bins(name, labels, each, resamples)],
        "net_benefit": [
            row
            for name, each in {**predictions, "alert on all": everyone}.items()
            for row in _net_benefit(name, labels, each, resamples)
        ],
        "subgroups": _subgroups(test, predictions, resamples),
    }
    if is_daily:
        rows["lead_time"] = [
            row for name, each in predictions.items() for row in lead_time(name, test, each, resamples)
        ]
    return {name: pd.DataFrame(each) for name, each in rows.items() if each}


def _screening(labels: Integers, risks: Floats, is_flagged: Mask, weights: Floats) -> dict[str, Floats]:
    load = reporting.means({"alerts_per_100": 100 * is_flagged}, weights)
    return reporting.screening_metrics(labels, risks, is_flagged, weights) | load


def _metrics(labels: Integers, prediction: Prediction, weights: Floats) -> dict[str, Floats]:
    calibration = calibration_metrics(labels, prediction.risks, weights)
    return _screening(labels, prediction.risks, prediction.is_flagged, weights) | calibration


def _differences(estimates: Mapping[str, Mapping[str, Estimate]]) -> list[Row]:
    """Each set against Braden, and what all together add to the notes and to the structured data."""
    pairs = [*((name, BRADEN) for name in estimates if name != BRADEN), (ALL, NOTES), (ALL, STRUCTURED)]
    return [
        row
        for name, other in pairs
        if name in estimates and other in estimates
        for row in reporting.tidy(
            {metric: estimates[name][metric] - estimates[other][metric] for metric in ("auroc", "auprc")},
            comparison=f"{name} minus {other}",
        )
    ]


def _bins(name: str, labels: Integers, prediction: Prediction, resamples: PatientBootstrap) -> list[Row]:
    risks, rows = prediction.risks, []
    bins = np.searchsorted(np.quantile(risks, np.linspace(0, 1, RISK_BINS + 1)[1:-1]), risks)
    for is_inside in (bins == each for each in np.unique(bins)):
        observed = resamples.estimate(partial(reporting.means, {"observed": labels[is_inside]}), is_inside)
        rows += reporting.tidy(observed, features=name, rows=int(is_inside.sum()), predicted=risks[is_inside].mean())
    return rows


def net_benefits(labels: Integers, risks: Floats, weights: Floats) -> dict[str, Floats]:
    """Vickers and Elkin's: true alerts a row, less false ones weighted by the odds of the threshold."""
    gains = {str(cut): (risks >= cut) * np.where(labels == 1, 1, -cut / (1 - cut)) for cut in BENEFIT_THRESHOLDS}
    return reporting.means(gains, weights)


def _net_benefit(name: str, labels: Integers, prediction: Prediction, resamples: PatientBootstrap) -> list[Row]:
    estimates = resamples.estimate(partial(net_benefits, labels, prediction.risks))
    return [{"features": name, "threshold": float(cut), **each.summary()} for cut, each in estimates.items()]


def lead_time(name: str, test: pd.DataFrame, prediction: Prediction, resamples: PatientBootstrap) -> list[Row]:
    """From the first alert within the 72 h before an injury. An earlier alert was a false one, and earns nothing."""
    hours = pd.to_timedelta(test["onset_at"] - test["predict_at"]).dt.total_seconds() / 3600
    days = test.assign(row=np.arange(len(test)), hours=hours.where(prediction.is_flagged))
    injuries = days[days["label"] == 1].groupby("hadm_id").agg({"row": "first", "hours": "max"}).sort_values("hours")
    is_warned, lead = injuries["hours"].notna().to_numpy(), injuries["hours"].fillna(0).to_numpy()

    def metrics(weights: Floats) -> dict[str, Floats]:
        so_far = (weights * is_warned[:, None]).cumsum(axis=0)
        lower, upper = (lead[half.argmax(axis=0)] for half in (so_far >= so_far[-1] / 2, so_far > so_far[-1] / 2))
        return {
            "share_warned": ratio(so_far[-1], weights.sum(axis=0)),
            "median_hours": np.where(so_far[-1] > 0, (lower + upper) / 2, np.nan),
        }

    return reporting.tidy(
        resamples.estimate(metrics, injuries["row"].to_numpy()), features=name, injuries=len(injuries)
    )


def _subgroups(test: pd.DataFrame, predictions: Mapping[str, Prediction], resamples: PatientBootstrap) -> list[Row]:
    rows = []
    for attribute in SUBGROUPS:
        groups = test[attribute].astype("string").fillna("not recorded")
        cases = test["subject_id"].where(test["label"] == 1).groupby(groups).transform("nunique")
        for group, members in test.groupby(groups.where(cases >= FEWEST_SUBGROUP_CASES, "groups with few cases")):
            inside, labels = test.index.isin(members.index), members["label"].to_numpy()
            for name, each in predictions.items():
                metrics = partial(_subgroup_metrics, labels, each.risks[inside], each.is_flagged[inside])
                rows += reporting.tidy(
                    resamples.estimate(metrics, inside),
                    features=name,
                    attribute=attribute,
                    group=group,
                    rows=len(members),
                    case_patients=members["subject_id"][labels == 1].nunique(),
                )
    return rows


def _subgroup_metrics(labels: Integers, risks: Floats, is_flagged: Mask, weights: Floats) -> dict[str, Floats]:
    rates = reporting.means({"observed": labels, "predicted": risks}, weights)
    return _screening(labels, risks, is_flagged, weights) | rates
