"""95% intervals and paired comparisons, from resampling patients.

    resamples = PatientBootstrap(stays.subject_id, stream(seed, "bootstrap"))
    estimates = resamples.estimate(partial(ranking_metrics, labels, scores))
    estimates["auroc"].summary()  # value, low, high

Estimates from one PatientBootstrap share their resamples, so their differences are paired.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hapi.studies.arrays import Floats, Integers, Mask
from hapi.studies.splits import patient_numbers

RESAMPLES = 1000
WEIGHTS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Estimate:
    value: float
    draws: Floats

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.draws - other.draws)

    @staticmethod
    def mean(estimates: Sequence["Estimate"]) -> "Estimate":
        return Estimate(
            float(np.mean([each.value for each in estimates])), np.mean([each.draws for each in estimates], axis=0)
        )

    def summary(self) -> dict[str, float]:
        draws = self._defined_draws()
        low, high = np.percentile(draws, [2.5, 97.5]) if len(draws) else (np.nan, np.nan)
        return {"value": self.value, "low": float(low), "high": float(high)}

    def p_value(self) -> float:
        """One-sided, for a difference: how often it is not above zero. Never 0, which resampling cannot show."""
        draws = self._defined_draws()
        return float((np.sum(draws <= 0) + 1) / (len(draws) + 1)) if len(draws) else np.nan

    def _defined_draws(self) -> Floats:
        return self.draws[~np.isnan(self.draws)]


class PatientBootstrap:
    def __init__(self, patients: ArrayLike, random: np.random.Generator, resamples: int = RESAMPLES) -> None:
        self._patient_of_row = patient_numbers(patients)
        count = int(self._patient_of_row.max(initial=-1)) + 1
        # The first column is the sample itself.
        self._times_drawn = np.ones((count, 1 + resamples), np.uint8)
        for column in range(1, 1 + resamples):
            self._times_drawn[:, column] = np.bincount(random.integers(max(count, 1), size=count), minlength=count)

    def estimate(
        self, metrics: Callable[[Floats], Mapping[str, Floats]], rows: Integers | Mask | None = None
    ) -> dict[str, Estimate]:
        """Calls `metrics` with the weights of the chosen rows, or of all. metrics.py has their shape."""
        patients = self._patient_of_row if rows is None else self._patient_of_row[rows]
        width = max(1, WEIGHTS_AT_ONCE // max(1, len(patients)))
        parts = [
            metrics(self._times_drawn[patients, start : start + width].astype(np.float32))
            for start in range(0, self._times_drawn.shape[1], width)
        ]
        joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        return {name: Estimate(float(values[0]), values[1:]) for name, values in joined.items()}
