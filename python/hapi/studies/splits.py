"""Splits that keep each patient on one side. Patient ids may be numbers or text."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hapi.studies.arrays import Integers, Mask


def patient_numbers(patients: ArrayLike) -> Integers:
    """Each row's patient as a number from 0 that does not depend on the order of the rows."""
    return pd.factorize(np.asarray(patients), sort=True)[0]


def holdout(patients: ArrayLike, labels: ArrayLike, share: float, random: np.random.Generator) -> Mask:
    """Marks the rows of a share of the patients who are ever a case, and of the same share of the others."""
    numbers = patient_numbers(patients)
    held = [group[: round(share * len(group))] for group in _shuffled_by_class(numbers, labels, random)]
    return np.isin(numbers, np.concatenate(held))


def folds(
    patients: ArrayLike, labels: ArrayLike, count: int, random: np.random.Generator
) -> list[tuple[Integers, Integers]]:
    """The training and validation rows of each fold, as scikit-learn's `cv` takes them. Cases are spread evenly."""
    numbers = patient_numbers(patients)
    dealt = np.concatenate(_shuffled_by_class(numbers, labels, random))
    fold_of_row = (np.argsort(dealt) % count)[numbers]
    return [(np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold)) for fold in range(count)]


def undersample(labels: ArrayLike, random: np.random.Generator) -> Integers:
    """The rows of every case and of at most as many controls."""
    is_case = np.asarray(labels, dtype=bool)
    cases = np.flatnonzero(is_case)
    return np.sort(np.concatenate([cases, random.permutation(np.flatnonzero(~is_case))[: len(cases)]]))


def _shuffled_by_class(numbers: Integers, labels: ArrayLike, random: np.random.Generator) -> list[Integers]:
    is_ever_case = np.bincount(numbers, np.asarray(labels, dtype=float)) > 0
    return [random.permutation(np.flatnonzero(group)) for group in (is_ever_case, ~is_ever_case)]
