"""The classifiers, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np
from scipy.special import logit
from sklearn.base import BaseEstimator
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from hapi.errors import HapiError
from hapi.studies.arrays import Floats, Mask
from hapi.studies.definitions.boosting import ROUNDS, Boosting
from hapi.studies.definitions.classifier import Classifier, Fit
from hapi.studies.definitions.words import Features


class Network(Classifier):
    def fit(self, features: Features, labels: Mask, candidate: float, seed: int) -> Fit:
        from hapi.studies.definitions import network

        train, test = map(network.distinct_words, features.last_words(network.LAST_WORDS))
        trained = network.train(train, labels, int(candidate), seed)
        weights = {name: np.asarray(values) for name, values in trained.items()}
        # A word's weight is how far it raises the score of a typical training document.
        typical = network.pooled(trained, train[:: -(-len(train) // network.SCORING_BATCH)]).mean(axis=0)[None]
        with_word = np.maximum(typical, weights["embedding"][1 : 1 + len(features.vocabulary)])
        return Fit(
            network.log_odds(weights, network.pooled(trained, test)),
            network.log_odds(weights, with_word) - network.log_odds(weights, typical),
        )


@dataclass(frozen=True)
class ScikitLearn(Classifier):
    make: Callable[[], BaseEstimator]

    def fit(self, features: Features, labels: Mask, candidate: float, seed: int) -> Fit:
        train, test = features.tfidf
        model = self.make().set_params(random_state=seed, **{self.parameter: candidate}).fit(train, labels)
        if hasattr(model, "decision_function"):
            return Fit(model.decision_function(test), _word_weights(model))
        return Fit(logit(model.predict_proba(test)[:, 1].astype(float).clip(1e-15, 1 - 1e-15)), _word_weights(model))


def _word_weights(model: BaseEstimator) -> Floats:
    if isinstance(model, MLPClassifier):
        return np.asarray(model.coefs_[0] @ model.coefs_[1])[:, 0]
    return np.asarray(model.coef_[0] if hasattr(model, "coef_") else model.feature_importances_)


CLASSIFIERS: dict[str, Classifier] = {
    "boosting": Boosting("rounds", ROUNDS),
    "network": Network("batch_size", (256, 128, 64)),
    "logistic": ScikitLearn("C", (0.1, 1, 10), lambda: LogisticRegression(class_weight="balanced", max_iter=1000)),
    # The dual solver draws from one random stream that all threads share.
    "svm": ScikitLearn("C", (0.01, 0.1, 1), lambda: LinearSVC(class_weight="balanced", dual=False)),
    "tree": ScikitLearn(
        "max_depth", (3, 6, 12), lambda: DecisionTreeClassifier(class_weight="balanced", min_samples_leaf=10)
    ),
    "forest": ScikitLearn("min_samples_leaf", (20, 5), lambda: RandomForestClassifier(class_weight="balanced")),
    "adaboost": ScikitLearn(
        "n_estimators", (100, 200), lambda: AdaBoostClassifier(DecisionTreeClassifier(max_depth=1, max_features=0.1))
    ),
    "mlp": ScikitLearn(
        "alpha", (0.01, 0.1), lambda: MLPClassifier((64,), batch_size=64, learning_rate_init=0.01, max_iter=10)
    ),
}


def chosen_classifiers(names: Sequence[str]) -> dict[str, Classifier]:
    wanted = [name.strip().lower() for name in names]
    if unknown := [name for name in wanted if name not in CLASSIFIERS]:
        raise HapiError(f"There is no classifier {', '.join(unknown)}. Choose from: {', '.join(CLASSIFIERS)}.")
    if "network" in wanted and not find_spec("jax"):
        raise HapiError("The network needs JAX, which is not built for this machine. Use --classifiers boosting.")
    return {name: CLASSIFIERS[name] for name in wanted}
