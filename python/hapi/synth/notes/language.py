"""Turn the templates and word lists in `phrases.toml` into sentences."""

import random
import re
import tomllib
from bisect import bisect
from functools import cache
from importlib.resources import files
from itertools import accumulate, product
from typing import Any

import numpy as np

from hapi.synth.draws import Array

SENTENCES_PER_TEMPLATE = 400
SLOT = re.compile(r"\{([^{}]+)\}")
RANGE = re.compile(r"(\d+)-(\d+)")


@cache
def phrases() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("phrases.toml").read_text(encoding="utf-8"))


def fill(template: str, rng: random.Random, **facts: str) -> str:
    """Fill each slot: {a|b} is a choice, {1-9} a number, and {name} a fact or a word from that list."""

    def word(slot: re.Match[str]) -> str:
        name = slot[1]
        if name in facts:
            return facts[name]
        words, weights = _options(name)
        # Python promises the same sequence across versions for random() alone.
        return words[bisect(weights, rng.random() * weights[-1])]

    return SLOT.sub(word, template)


@cache
def sentences(topic: str) -> Array:
    """A stock of sentences on the topic, each with the space or line break after it.

    The stock is the same for every seed: drawing from it is many times faster than filling templates.
    """
    rng = random.Random(topic)
    stock = []
    for template in phrases()["topics"][topic] * SENTENCES_PER_TEMPLATE:
        sentence = fill(template, rng)
        if rng.random() < 0.08:
            sentence = _mistype(sentence, rng)
        stock.append(sentence[0].upper() + sentence[1:] + ("\n" if rng.random() < 0.5 else " "))
    return np.array(stock, dtype=object)


@cache
def _options(name: str) -> tuple[list[str], list[float]]:
    """A slot's words and their cumulative weights. In a word list these fall with rank, as in Zipf's law."""
    if bounds := RANGE.fullmatch(name):
        words = [str(number) for number in range(int(bounds[1]), int(bounds[2]) + 1)]
    elif "|" in name:
        words = name.split("|")
    else:
        words = _word_list(name)
        return words, list(accumulate(1 / (rank + 4) for rank in range(len(words))))
    return words, list(accumulate([1.0] * len(words)))


def _word_list(name: str) -> list[str]:
    """The written words, then a long tail of rare ones coined from stems and endings."""
    words = [word.strip() for word in phrases()["words"][name].split(",")]
    if parts := phrases()["coined"].get(name):
        coined = [stem + ending for stem, ending in product(parts["stems"].split(), parts["endings"].split())]
        rng = random.Random(name)
        words += sorted(coined, key=lambda _: rng.random())
    return words


def _mistype(sentence: str, rng: random.Random) -> str:
    at = int(rng.random() * (len(sentence) - 1))
    pair = sentence[at : at + 2]
    return sentence[:at] + pair[::-1] + sentence[at + 2 :] if pair.isalpha() else sentence
