"""Metrics for many resamples at once.

`weights` has a row for each label and a column for each resample. A metric gives a value for each column, which
is NaN where it is undefined, as AUROC is without a case.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from hapi.studies.arrays import Floats


def ranking_metrics(labels: ArrayLike, scores: ArrayLike, weights: Floats) -> dict[str, Floats]:
    """AUROC, and AUPRC as average precision."""
    cases, controls = _weight_by_rank(np.asarray(labels, dtype=bool), np.asarray(scores, dtype=float), weights)
    found, false_alarms = cases.cumsum(axis=0), controls.cumsum(axis=0)
    precision = np.nan_to_num(ratio(found, found + false_alarms))
    return {
        "auprc": ratio((cases * precision).sum(axis=0), found[-1] * (false_alarms[-1] > 0)),
        "auroc": ratio((controls * (found - cases / 2)).sum(axis=0), found[-1] * false_alarms[-1]),
    }


def auprc(labels: ArrayLike, scores: ArrayLike) -> float:
    return float(ranking_metrics(labels, scores, np.ones((np.size(labels), 1)))["auprc"][0])


def threshold_metrics(labels: ArrayLike, flagged: ArrayLike, weights: Floats) -> dict[str, Floats]:
    is_case, is_flagged = np.asarray(labels, dtype=bool), np.asarray(flagged, dtype=bool)
    cells = np.array([is_case & is_flagged, is_case & ~is_flagged, ~is_case & is_flagged, ~is_case & ~is_flagged])
    found, missed, false_alarms, cleared = (cells @ weights).astype(float)
    return {
        "sensitivity": ratio(found, found + missed),
        "specificity": ratio(cleared, cleared + false_alarms),
        "accuracy": ratio(found + cleared, found + missed + false_alarms + cleared),
        "ppv": ratio(found, found + false_alarms),
        "f1": ratio(2 * found, 2 * found + missed + false_alarms),
    }


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    return numerator / np.where(denominator == 0, np.nan, denominator)


def _weight_by_rank(is_case: np.ndarray, scores: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The weight of cases and of controls at each rank, best first. Controls between two cases share a rank."""
    if np.isnan(scores).any():
        raise ValueError("A score is NaN.")
    steps = np.unique(-scores[is_case])
    ranks = np.searchsorted(steps, -scores, "left") + np.searchsorted(steps, -scores, "right")
    count, rows = 2 * len(steps) + 1, len(scores)
    members = sparse.csr_array(
        (np.ones(rows, weights.dtype), (ranks + count * ~is_case, np.arange(rows))), shape=(2 * count, rows)
    )
    totals = (members @ weights).astype(float)
    return totals[:count], totals[count:]
