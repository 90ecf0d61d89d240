"""The paper's repeated logistic regressions, and the odds ratios of one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, ndtri

from hapi.studies.arrays import Floats, Integers
from hapi.studies.randomness import stream
from hapi.studies.risk.calibration import Calibration, fit_calibration
from hapi.studies.risk.predictors import Linear
from hapi.studies.splits import holdout, patient_numbers, undersample

REPEATS = 100
TEST_SHARE = 0.1


@dataclass(frozen=True)
class Split:
    training: Integers
    test: Integers
    # Undersampling multiplies a logistic model's odds by a known factor, which this takes out again.
    calibration: Calibration


def draw_splits(patients: Integers, labels: Integers, seed: int) -> list[Split]:
    splits = []
    for repeat in range(REPEATS):
        random = stream(seed, "split", repeat)
        is_test = holdout(patients, labels, TEST_SHARE, random)
        available = np.flatnonzero(~is_test)
        training = available[undersample(labels[available], random)]
        kept_share = np.sum(labels[training] == 0) / np.sum(labels[available] == 0)
        splits.append(Split(training, np.flatnonzero(is_test), Calibration(float(np.log(kept_share)))))
    return splits


def tested_calibration(
    chosen: Split, splits: Sequence[Split], test_log_odds: Sequence[Floats], labels: Integers
) -> Calibration:
    """A fit to few cases is also too sure of itself. The test rows of all the fits show by how much."""
    corrected = [each + split.calibration.intercept for split, each in zip(splits, test_log_odds, strict=True)]
    line = fit_calibration(np.concatenate(corrected), np.concatenate([labels[split.test] for split in splits]))
    return Calibration(line.intercept + line.slope * chosen.calibration.intercept, line.slope)


def odds_ratios(model: Linear, matrix: Floats, labels: Integers, patients: Integers) -> pd.DataFrame:
    """Wald's 95% intervals, from a sandwich covariance that takes a patient's stays as one cluster."""
    design = np.column_stack([np.ones(len(matrix)), matrix])
    risks = expit(model.log_odds(matrix))
    bread = np.linalg.pinv((design.T * risks * (1 - risks)) @ design)
    scores = pd.DataFrame(design * (labels - risks)[:, None]).groupby(patient_numbers(patients)).sum().to_numpy()
    # Where a factor separates the classes the sandwich collapses, so the plain variance is its floor.
    variances = np.maximum(np.diag(bread @ scores.T @ scores @ bread), np.diag(bread))
    margins, coefficients = ndtri(0.975) * np.sqrt(variances[1:]), np.array(model.coefficients)
    log_odds = pd.DataFrame({"value": coefficients, "low": coefficients - margins, "high": coefficients + margins})
    with np.errstate(over="ignore"):
        return log_odds.apply(np.exp)
