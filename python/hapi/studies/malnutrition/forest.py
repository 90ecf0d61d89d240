"""The paper's random forest, grown by XGBoost, which bins the columns as the paper's Spark did.

With squared error on labels of 0 and 1, no shrinkage and one round, a leaf is a share of cases and a split's gain is
half its fall in Gini impurity. Each tree takes 63.2% of the rows, as many distinct ones as a bootstrap sample has.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hapi.studies.arrays import Floats, Integers
from hapi.studies.risk.encoding import Column
from hapi.studies.risk.predictors import Trees, fit_trees

TREES = 600
THRESHOLD = 0.5
PARAMETERS = {
    "max_depth": 11,
    "colsample_bynode": 0.33,
    "max_bin": 30,
    "subsample": 0.632,
    "objective": "reg:squarederror",
    "base_score": 0.5,
    "learning_rate": 1,
    "reg_lambda": 0,
}


def fit_forest(matrix: Floats, labels: Integers, seed: int, trees: int) -> Trees:
    return fit_trees(matrix, labels, PARAMETERS | {"num_parallel_tree": trees}, 1, seed)


def variable_importance(forest: Trees, columns: Sequence[Column]) -> "pd.Series[float]":
    """Each variable's highest Gini importance, where those of all columns add up to 1."""
    gains = forest.booster.get_score(importance_type="total_gain")
    by_column = np.array([gains.get(f"f{place}", 0) for place in range(len(columns))], float)
    return pd.Series(by_column / (by_column.sum() or 1), [column.variable for column in columns]).groupby(level=0).max()
