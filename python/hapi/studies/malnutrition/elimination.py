"""Recursive elimination of variables, on the undersampled training stays.

Each round cross-validates a small forest, and drops the fifth of the variables with the lowest mean importance.
The choice is the smallest set whose mean F1 is within one standard error of the best round's.
"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from hapi.studies.arrays import Integers
from hapi.studies.malnutrition.forest import THRESHOLD, fit_forest, variable_importance
from hapi.studies.progress import tracked
from hapi.studies.randomness import library_seed, stream
from hapi.studies.risk.encoding import Column, encode, learn_columns
from hapi.studies.risk.reporting import JOBS
from hapi.studies.risk.variables import Variable
from hapi.studies.run_writer import RunWriter
from hapi.studies.splits import folds

FOLDS = 10
TREES = 20
KEPT_SHARE = 0.8
FEWEST_VARIABLES = 8

Fold = tuple[Integers, Integers, list[Column]]


def eliminate(
    writer: RunWriter, stays: pd.DataFrame, inputs: pd.DataFrame, variables: Mapping[str, Variable], progress: bool
) -> tuple[list[str], pd.DataFrame]:
    """The chosen variables, and a row for each round."""
    seed, labels = writer.run.seed, stays["label"].to_numpy(np.int64)
    parts = [
        (fitted, scored, learn_columns(inputs.iloc[fitted], variables, imputes=True))
        for fitted, scored in folds(stays["subject_id"], labels, FOLDS, stream(seed, "folds"))
    ]
    kept = sorted({column.variable for *_, columns in parts for column in columns})
    sizes = [len(kept)]
    while (size := int(sizes[-1] * KEPT_SHARE)) >= FEWEST_VARIABLES:
        sizes.append(size)

    rounds, sets = [], []
    for size in tracked(sizes, "Eliminating variables", progress):
        kept = kept[:size]
        found = writer.step(f"elimination-{size}", partial(_cross_validate, inputs, labels, parts, kept, seed))
        kept = list(found[kept].fillna(0).mean().sort_values(ascending=False, kind="stable").index)
        sets.append(kept)
        rounds.append({"variables": size, "f1": found["f1"].mean(), "standard_error": found["f1"].sem()})
    table = pd.DataFrame(rounds).assign(kept=[" ".join(each) for each in sets])
    chosen = smallest_good_round(table)
    return sets[chosen], table.assign(is_chosen=table.index == chosen)


def smallest_good_round(rounds: pd.DataFrame) -> int:
    best = rounds.iloc[int(rounds["f1"].argmax())]
    return int(np.flatnonzero(rounds["f1"] >= best["f1"] - best["standard_error"])[-1])


def _cross_validate(
    inputs: pd.DataFrame, labels: Integers, parts: list[Fold], kept: list[str], seed: int
) -> pd.DataFrame:
    """A row for each fold, with its F1 and each variable's importance."""

    def validate(number: int) -> dict[str, float]:
        fitted, scored, columns = parts[number]
        columns = [column for column in columns if column.variable in kept]
        matrix = encode(inputs, columns)
        forest_seed = library_seed(stream(seed, "elimination", len(kept), number))
        forest = fit_forest(matrix[fitted], labels[fitted], forest_seed, TREES)
        f1 = f1_score(labels[scored], forest.output(matrix[scored]) >= THRESHOLD, zero_division=0)
        return {"f1": f1, **{str(name): value for name, value in variable_importance(forest, columns).items()}}

    with ThreadPoolExecutor(JOBS) as pool:
        return pd.DataFrame(pool.map(validate, range(len(parts))), columns=["f1", *kept])
