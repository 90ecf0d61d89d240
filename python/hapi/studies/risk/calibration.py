"""Turns a model's log odds into risks that hold at the true prevalence, and measures how well they do."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from hapi.studies.arrays import Floats, Integers
from hapi.studies.metrics import ratio
from hapi.studies.risk.predictors import fit_linear

RISK_GROUPS = 500
NEWTON_STEPS = 40


@dataclass(frozen=True)
class Calibration:
    intercept: float
    slope: float = 1.0

    def risks(self, log_odds: Floats) -> Floats:
        return np.asarray(expit(self.intercept + self.slope * log_odds))


def fit_calibration(log_odds: Floats, labels: Integers) -> Calibration:
    """Platt's method, on rows that the model was not fitted on. A model no better than chance gets the base rate."""
    line = fit_linear(log_odds[:, None], labels) if np.ptp(log_odds) else None
    if line is None or line.coefficients[0] <= 0:
        return Calibration(float(logit(labels.mean())), 0.0)
    return Calibration(line.intercept, line.coefficients[0])


def calibration_metrics(labels: Integers, risks: Floats, weights: Floats) -> dict[str, Floats]:
    """The intercept with the slope held at 1, which is 0 at best; the slope, which is 1; and Brier's score."""
    log_odds = logit(risks.clip(1e-9, 1 - 1e-9))
    # Rows of nearly equal risk are fitted together, which makes a thousand resamples cheap.
    edges = np.quantile(log_odds, np.linspace(0, 1, RISK_GROUPS + 1)[1:-1])
    group = np.unique(np.searchsorted(edges, log_odds), return_inverse=True)[1]
    members = sparse.csr_array((np.ones(len(group), np.float32), (group, np.arange(len(group)))))
    x = (np.bincount(group, log_odds) / np.bincount(group))[:, None]
    rows, cases = members @ weights, members[:, labels == 1] @ weights[labels == 1]
    return {
        "calibration_intercept": _logistic_fits(np.ones_like(x), x, rows, cases)[:, 0],
        "calibration_slope": _logistic_fits(np.hstack([np.ones_like(x), x]), 0 * x, rows, cases)[:, 1]
        if len(x) > 1
        else np.full(weights.shape[1], np.nan),
        "brier": ratio((risks - labels) ** 2 @ weights, weights.sum(axis=0)),
    }


def _logistic_fits(design: Floats, offset: Floats, rows: Floats, cases: Floats) -> Floats:
    """Newton's method for every resample at once. One that does not converge is NaN."""
    coefficients = np.zeros((rows.shape[1], design.shape[1]))
    products = design[:, :, None] * design[:, None, :]
    for _ in range(NEWTON_STEPS):
        risks = expit(offset + design @ coefficients.T)
        information = np.tensordot(rows * risks * (1 - risks), products, (0, 0)) + 1e-9 * np.eye(design.shape[1])
        step = np.linalg.solve(information, ((cases - rows * risks).T @ design)[:, :, None])[:, :, 0]
        coefficients += step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True))
        if np.abs(step).max() < 1e-6:
            break
    return np.where((np.abs(step) < 1e-4) & (cases.sum(axis=0) > 0)[:, None], coefficients, np.nan)
