"""DeLong's test for two AUROCs on the same rows (DeLong, DeLong and Clarke-Pearson, 1988)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import norm, rankdata

from hapi.studies.arrays import Floats, Mask


@dataclass(frozen=True)
class DeLong:
    difference: float
    z: float
    p_value: float  # two-sided


def delong_test(labels: ArrayLike, scores: ArrayLike, other_scores: ArrayLike) -> DeLong:
    is_case = np.asarray(labels, dtype=bool)
    differences = _placements(is_case, np.asarray(scores)) - _placements(is_case, np.asarray(other_scores))
    variance = sum(differences[group].var(ddof=1) / group.sum() for group in (is_case, ~is_case))
    difference = float(differences[is_case].mean())
    z = difference / np.sqrt(variance) if variance else np.nan
    return DeLong(difference, float(z), float(2 * norm.sf(abs(z))))


def _placements(is_case: Mask, scores: Floats) -> Floats:
    """For each row, the share of the other class that it is in the right order with. A tie counts half."""
    ranks, placements = rankdata(scores), np.zeros(len(scores))
    placements[is_case] = (ranks[is_case] - rankdata(scores[is_case])) / np.sum(~is_case)
    placements[~is_case] = 1 - (ranks[~is_case] - rankdata(scores[~is_case])) / np.sum(is_case)
    return placements
