"""Scores every row with a model that never saw its patient, which is what calibration needs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hapi.studies.arrays import Integers, Mask
from hapi.studies.splits import folds

FOLDS = 5


@dataclass(frozen=True)
class Plan:
    labels: Integers
    is_test: Mask
    # The rows to fit on and the rows to score: those of each fold of the training rows, and last the test rows.
    parts: list[tuple[Integers, Integers]]


def plan_fits(rows: pd.DataFrame, is_test: Mask, most_controls: int, random: np.random.Generator) -> Plan:
    """Every fit draws on the same sample of training controls, so that one calibration suits them all."""
    labels, training = rows["label"].to_numpy(np.int64), np.flatnonzero(~is_test)
    is_fitted = labels == 1
    is_fitted[random.permutation(training[labels[training] == 0])[:most_controls]] = True
    parts = [
        (training[inside], training[outside])
        for inside, outside in folds(rows["subject_id"].to_numpy()[training], labels[training], FOLDS, random)
    ]
    parts.append((training, np.flatnonzero(is_test)))
    return Plan(labels, is_test, [(fitted[is_fitted[fitted]], scored) for fitted, scored in parts])
