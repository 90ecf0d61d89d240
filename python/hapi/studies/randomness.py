"""A random stream for each purpose, so that a step draws the same whichever steps ran before it."""

import zlib

import numpy as np


def stream(seed: int, *purpose: str | int) -> np.random.Generator:
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in purpose)])


def library_seed(random: np.random.Generator) -> int:
    """For libraries that take a number rather than a generator."""
    return int(random.integers(2**31 - 1))
