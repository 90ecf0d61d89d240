"""Turns inputs into a model's matrix, by rules that are learnt from training rows and saved with the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hapi.studies.arrays import Floats
from hapi.studies.risk.inputs import variable_of
from hapi.studies.risk.variables import Variable

MISSING_CATEGORY = -1.0


@dataclass(frozen=True)
class Column:
    input: str
    # What a missing value becomes. Without it, it stays missing.
    fill: float | None = None
    # Makes the column 1 for this category, and 0 for any other.
    category: float | None = None

    @property
    def variable(self) -> str:
        return variable_of(self.input)


def learn_columns(training: pd.DataFrame, variables: Mapping[str, Variable], imputes: bool) -> list[Column]:
    """A missing category is a category, and a missing number the median. An input that never varies is left out."""
    columns: list[Column] = []
    for name in training.columns:
        values = training[name].to_numpy()
        known = values[~np.isnan(values)]
        variable = variables.get(variable_of(name))
        if variable and variable.is_category:
            categories = np.unique(np.nan_to_num(values, nan=MISSING_CATEGORY))
            columns += [Column(name, MISSING_CATEGORY, float(each)) for each in categories if len(categories) > 1]
        elif len(known) and known.min() < known.max():
            columns.append(Column(name, float(np.median(known)) if imputes else None))
    return columns


def encode(inputs: pd.DataFrame, columns: Sequence[Column]) -> Floats:
    values = inputs[[column.input for column in columns]].to_numpy(np.float32)
    fills = np.array([column.fill for column in columns], np.float32)
    categories = np.array([column.category for column in columns], np.float32)
    filled = np.where(np.isnan(values), fills, values)
    return np.where(np.isnan(categories), filled, filled == categories)
