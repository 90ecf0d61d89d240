"""Agreement between reviewers, and each definition's accuracy against them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from hapi.review.answers import Answers
from hapi.review.sample import Sample

DRAWS = 20_000
# The status and review that count for a measure, and those that count against it.
MEASURES = {
    "sensitivity": (("case", 1), ("control", 1)),
    "specificity": (("control", 0), ("case", 0)),
    "ppv": (("case", 1), ("case", 0)),
}


@dataclass(frozen=True)
class Agreement:
    reviewers: tuple[str, str]
    stays: int
    share: float
    kappa: float | None


@dataclass(frozen=True)
class Accuracy:
    definition: str
    measure: str
    value: float
    low: float
    high: float
    reviewed_stays: int


def agreements(reviewers: Mapping[str, Answers]) -> list[Agreement]:
    """Cohen's kappa for each pair, on the stays that both answered. It describes the sample, and is not weighted."""
    found = []
    for (name, ours), (other, theirs) in combinations(reviewers.items(), 2):
        if both := [(ours[code], theirs[code]) for code in ours if code in theirs]:
            first, second = np.array(both).T
            share = float(np.mean(first == second))
            chance = float(first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean()))
            found.append(
                Agreement((name, other), len(both), share, (share - chance) / (1 - chance) if chance < 1 else None)
            )
    return found


def majority(reviewers: Mapping[str, Answers]) -> tuple[Answers, list[str]]:
    """The settled answers, and the items on which the reviewers are evenly split."""
    margins: Counter[str] = Counter()
    for answers in reviewers.values():
        margins.update({code: 1 if label else -1 for code, label in answers.items()})
    settled = {code: int(margin > 0) for code, margin in margins.items() if margin}
    return settled, sorted(margins.keys() - settled.keys())


def answered_by_stratum(sample: Sample, answers: Answers) -> Counter[str]:
    return Counter(item.stratum for item in sample.items if item.code in answers)


def accuracies(sample: Sample, answers: Answers) -> list[Accuracy]:
    """Among the stays that a definition does not exclude. Every stratum must have an answer."""
    answered = answered_by_stratum(sample, answers)
    weights = {stratum.name: stratum.stays / answered[stratum.name] for stratum in sample.strata}
    reviewed = [item for item in sample.items if item.code in answers]
    found = []
    for view in sample.definitions:
        for measure, cells in MEASURES.items():
            hits, misses = (
                [weights[item.stratum] for item in reviewed if (item.statuses[view], answers[item.code]) == cell]
                for cell in cells
            )
            unseen_hit, unseen_miss = (
                max((weights[each.name] for each in sample.strata if status in each.statuses[view]), default=0)
                for status, _ in cells
            )
            if hits or misses:
                value, limits = sum(hits) / sum(hits + misses), interval(hits, misses, unseen_hit, unseen_miss)
                found.append(Accuracy(view, measure, value, *limits, len(hits + misses)))
    return found


def interval(hits: list[float], misses: list[float], unseen_hit: float, unseen_miss: float) -> tuple[float, float]:
    """A 95% interval for a weighted share, which is Clopper-Pearson's when the weights are equal.

    Each end allows for one more stay that goes against it, from the heaviest stratum that could hold one. A
    bootstrap would not: if no sampled control was a missed injury, it would be sure that there are none.
    """
    random = np.random.default_rng(0)

    def total(weights: list[float]) -> np.ndarray:
        parts = (weight * random.gamma(stays, size=DRAWS) for weight, stays in Counter(weights).items())
        return sum(parts, np.zeros(DRAWS))

    hit, miss = total(hits), total(misses)
    more_hit, more_miss = hit + total([unseen_hit]), miss + total([unseen_miss])
    return float(np.quantile(hit / (hit + more_miss), 0.025)), float(np.quantile(more_hit / (more_hit + miss), 0.975))
