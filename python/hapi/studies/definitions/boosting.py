"""Gradient boosting on the sparse TF-IDF matrix."""

import numpy as np
import xgboost

from hapi.studies.arrays import Floats, Mask
from hapi.studies.definitions.classifier import Classifier, Fit
from hapi.studies.definitions.words import Features
from hapi.studies.metrics import auprc

BINS = 16
PARAMETERS = {
    "objective": "binary:logistic",
    "learning_rate": 0.1,
    "max_depth": 4,
    "max_bin": BINS,
    "colsample_bytree": 0.3,
    # Whole fits run side by side instead, which wastes no time and gives the same sums on any machine.
    "nthread": 1,
}
ROUNDS = (50, 100, 150, 200, 300, 400, 600, 800)
# Tuning stops once this many more candidates have added less than this to the AUPRC.
PATIENCE = 2
SMALLEST_GAIN = 0.005


class Boosting(Classifier):
    def fit(self, features: Features, labels: Mask, candidate: float, seed: int) -> Fit:
        booster = xgboost.train(PARAMETERS | {"seed": seed}, _binned(features, labels), int(candidate))
        gains = np.zeros(len(features.vocabulary))
        for name, gain in booster.get_score(importance_type="total_gain").items():
            gains[int(name.removeprefix("f"))] = gain
        return Fit(_log_odds(booster, features), gains / (gains.sum() or 1))

    def validate(self, features: Features, labels: Mask, test_labels: Mask, seed: int) -> list[float]:
        """Reads every candidate off one fit, until more rounds no longer help."""
        train = _binned(features, labels)
        booster = xgboost.Booster(PARAMETERS | {"seed": seed}, [train])
        found: list[float] = []
        for rounds in self.candidates:
            for number in range(booster.num_boosted_rounds(), int(rounds)):
                booster.update(train, number)
            found.append(auprc(test_labels, _log_odds(booster, features)))
            if len(found) > PATIENCE and max(found[-PATIENCE:]) < max(found[:-PATIENCE]) + SMALLEST_GAIN:
                break
        return found


def _binned(features: Features, labels: Mask) -> xgboost.QuantileDMatrix:
    return xgboost.QuantileDMatrix(features.tfidf[0], labels, max_bin=BINS, nthread=1)


def _log_odds(booster: xgboost.Booster, features: Features) -> Floats:
    return np.asarray(booster.inplace_predict(features.tfidf[1], predict_type="margin"))
