"""What the study asks of a classifier."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from hapi.studies.arrays import Floats, Mask
from hapi.studies.definitions.words import Features
from hapi.studies.metrics import auprc


@dataclass(frozen=True)
class Fit:
    # For each test row. Scores rank stays and are not risks, so none is given as a probability.
    scores: Floats
    # For each word of the vocabulary: the larger, the more it leads.
    word_weights: Floats


@dataclass(frozen=True)
class Classifier(ABC):
    """One parameter is tuned. Where candidates tie, the first wins."""

    parameter: str
    candidates: tuple[float, ...]

    @abstractmethod
    def fit(self, features: Features, labels: Mask, candidate: float, seed: int) -> Fit: ...

    def validate(self, features: Features, labels: Mask, test_labels: Mask, seed: int) -> list[float]:
        """Each candidate's AUPRC, or only the first few where tuning stops early."""
        return [auprc(test_labels, self.fit(features, labels, each, seed).scores) for each in self.candidates]
