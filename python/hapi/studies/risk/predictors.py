"""The two kinds of fitted model. Each gives log odds, and each column's part in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import logit

from hapi.studies.arrays import Floats, Integers

if TYPE_CHECKING:
    from xgboost import Booster

SMALLEST_VOTE = 0.001


@dataclass(frozen=True)
class Linear:
    intercept: float
    coefficients: list[float]
    # The controls' mean of each column, against which a patient's value is a reason.
    typical: list[float]

    def log_odds(self, matrix: Floats) -> Floats:
        return np.asarray(self.intercept + matrix @ np.array(self.coefficients))

    def contributions(self, matrix: Floats) -> Floats:
        return np.asarray((matrix - np.array(self.typical)) * np.array(self.coefficients))


@dataclass(frozen=True)
class Trees:
    booster: "Booster"
    is_forest: bool

    def output(self, matrix: Floats) -> Floats:
        """A forest's share of votes, or boosting's log odds."""
        return np.asarray(self.booster.inplace_predict(matrix, predict_type="margin"), float)

    def log_odds(self, matrix: Floats) -> Floats:
        output = self.output(matrix)
        return np.asarray(logit(output.clip(SMALLEST_VOTE, 1 - SMALLEST_VOTE))) if self.is_forest else output

    def contributions(self, matrix: Floats) -> Floats:
        """What the splits on each column add along the patient's path through each tree."""
        from xgboost import DMatrix

        return np.asarray(self.booster.predict(DMatrix(matrix), pred_contribs=True, approx_contribs=True)[:, :-1])


def fit_linear(matrix: Floats, labels: Integers) -> Linear:
    """Maximum likelihood, but for a trace of ridge that keeps it finite when a column separates the classes."""
    # Scoring a linear model loads neither library, and each takes a second.
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=1e3, solver="newton-cholesky", tol=1e-8).fit(matrix.astype(float), labels)
    return Linear(float(fitted.intercept_[0]), fitted.coef_[0].tolist(), matrix[labels == 0].mean(axis=0).tolist())


def fit_trees(matrix: Floats, labels: Integers, parameters: Mapping[str, Any], rounds: int, seed: int) -> Trees:
    """On one thread, so that the result does not depend on the machine. Studies run several fits at once."""
    import xgboost

    data = xgboost.QuantileDMatrix(matrix, labels, max_bin=parameters["max_bin"], nthread=1)
    booster = xgboost.train({**parameters, "tree_method": "hist", "nthread": 1, "seed": seed}, data, rounds)
    return Trees(booster, is_forest="num_parallel_tree" in parameters)
