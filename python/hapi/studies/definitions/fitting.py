"""Tunes each classifier once for each definition, then fits it for every test set. A split is one resumable step."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from hapi.studies.definitions.classifier import Classifier
from hapi.studies.definitions.design import Design, Split
from hapi.studies.definitions.words import Corpus, Features
from hapi.studies.randomness import library_seed, stream
from hapi.studies.run_writer import RunWriter


@dataclass(frozen=True)
class Fitted:
    # definition, classifier, parameter, candidate, auprc, folds_run, is_chosen
    tuning: pd.DataFrame
    # definition, split, classifier, row, score
    scores: pd.DataFrame
    # definition, split, classifier, word (its number in the corpus), weight
    word_weights: pd.DataFrame


@dataclass(frozen=True)
class Fitter:
    design: Design
    corpus: Corpus
    classifiers: Mapping[str, Classifier]
    seed: int

    def fit_all(self, writer: RunWriter, jobs: int, shows_progress: bool) -> Fitted:
        def run(description: str, splits: Sequence[Split], step: Callable[[Split], pd.DataFrame]) -> pd.DataFrame:
            steps = {f"{split.definition}-{split.name}": partial(step, split) for split in splits}
            return pd.concat(writer.steps(steps, description, jobs, shows_progress), ignore_index=True)

        # The perceptron stops after ten epochs on purpose, as the network does.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Stochastic Optimizer", ConvergenceWarning)
            tuning = _best_candidates(run("Tuning", self.design.tuning_splits, self._validate))
            found = run("Fitting", self.design.final_splits, partial(self._fit, tuning[tuning["is_chosen"]]))
        scores = found[found["is_score"]].rename(columns={"place": "row", "value": "score"})
        weights = found[~found["is_score"]].rename(columns={"place": "word", "value": "weight"})
        return Fitted(tuning, scores.drop(columns="is_score"), weights.drop(columns="is_score"))

    def _validate(self, split: Split) -> pd.DataFrame:
        features = Features(self.corpus, split.train, split.test)
        labels, test_labels = (self.design.labels(split.definition, rows) for rows in (split.train, split.test))
        parts = []
        for name, classifier in self.classifiers.items():
            found = classifier.validate(features, labels, test_labels, self._seed_for(split))
            skipped = len(classifier.candidates) - len(found)
            key = {"definition": split.definition, "classifier": name, "parameter": classifier.parameter}
            # A fold that stopped early keeps its last result, so that every mean is over the same folds.
            results = {"auprc": found + found[-1:] * skipped, "was_run": [True] * len(found) + [False] * skipped}
            parts.append(pd.DataFrame(key | {"candidate": np.array(classifier.candidates, float)} | results))
        return pd.concat(parts)

    def _fit(self, chosen: pd.DataFrame, split: Split) -> pd.DataFrame:
        features = Features(self.corpus, split.train, split.test)
        labels = self.design.labels(split.definition, split.train)
        parts = []
        for name, classifier in self.classifiers.items():
            [value] = chosen["candidate"][(chosen["definition"] == split.definition) & (chosen["classifier"] == name)]
            candidate = classifier.candidates[classifier.candidates.index(value)]
            fit = classifier.fit(features, labels, candidate, self._seed_for(split))
            key = {"definition": split.definition, "split": split.name, "classifier": name}
            parts += [
                pd.DataFrame(key | {"is_score": True, "place": split.test, "value": fit.scores}),
                pd.DataFrame(key | {"is_score": False, "place": features.vocabulary, "value": fit.word_weights}),
            ]
        return pd.concat(parts).astype({"value": float})

    def _seed_for(self, split: Split) -> int:
        """The same for every definition, so that their fits differ by their labels alone."""
        return library_seed(stream(self.seed, "fit", split.name))


def _best_candidates(folds: pd.DataFrame) -> pd.DataFrame:
    candidates = folds.groupby(["definition", "classifier", "parameter", "candidate"], sort=False)
    tuning = candidates.agg(auprc=("auprc", "mean"), folds_run=("was_run", "sum")).query("folds_run > 0").reset_index()
    best = tuning.groupby(["definition", "classifier"])["auprc"].idxmax()
    return tuning.assign(is_chosen=tuning.index.isin(best))
