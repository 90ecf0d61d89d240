"""Array helpers for both layers. Times are whole minutes since 1970."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]

HOUR = 60
DAY = 24 * HOUR
YEAR = 525_960


def chance(rng: Generator, probability: float | Array, size: int | None = None) -> Array:
    """True with the given probability; `size` is needed when that is one number."""
    return rng.random(np.shape(probability) if size is None else size) < probability


def logistic(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def pick(rng: Generator, weights: Mapping[Any, float], size: int) -> Array:
    shares = np.array(list(weights.values()), dtype=float)
    return np.array(list(weights))[rng.choice(len(shares), size, p=shares / shares.sum())]


def pick_one(rng: Generator, weights: Mapping[str, float]) -> str:
    return str(pick(rng, weights, 1)[0])


def duration(rng: Generator, median: float | Array, spread: float, size: int) -> Array:
    """Log-normal minutes, at least one."""
    return np.ceil(median * np.exp(rng.normal(0, spread, size))).astype(np.int64)


def expand(counts: Array) -> tuple[Array, Array]:
    """For counts [2, 1], each row's owner [0, 0, 1] and its position within the owner [0, 1, 0]."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]


def rounds(start: Array, end: Array, every: int) -> tuple[Array, Array]:
    """The interval and time of each round: one at the start, then on the clock until the end."""
    interval, position = expand(np.where(end > start, (end - 1) // every - start // every + 1, 0))
    return interval, np.maximum(start[interval], (start[interval] // every + position) * every)


def scatter(rng: Generator, start: Array, end: Array, per_day: float | Array) -> tuple[Array, Array]:
    """The interval and time of events that fall at random within each interval."""
    interval, _ = expand(rng.poisson(per_day * (end - start) / DAY))
    return interval, between(rng, start[interval], end[interval])


def between(rng: Generator, start: Array, end: Array) -> Array:
    return np.asarray(start + rng.random(len(start)) * (end - start)).astype(np.int64)


def midnight(at: Array) -> Array:
    return at // DAY * DAY
