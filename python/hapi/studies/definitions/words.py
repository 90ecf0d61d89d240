"""Counts the words once, for all splits. Each split then takes its vocabulary from its own training rows.

The result is that of scikit-learn's TfidfVectorizer fitted on those rows, except that ties go by the alphabet.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
import pyarrow as pa
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfTransformer

from hapi.errors import HapiError
from hapi.studies.arrays import Integers

VOCABULARY_SIZE = 5000
LOWEST_DOCUMENT_SHARE = 0.01
HIGHEST_DOCUMENT_SHARE = 0.85
WORD = r"[\pL\pN_]{2,}"


@dataclass(frozen=True)
class Corpus:
    """Words are numbered alphabetically. Stop words are left out of everything but `lengths`."""

    words: np.ndarray
    sequences: list[Integers]
    counts: sparse.csr_array
    lengths: Integers


def count_words(batches: Iterable[pa.ChunkedArray]) -> Corpus:
    numbers: dict[str, int] = dict.fromkeys(ENGLISH_STOP_WORDS, -1)
    sequences: list[Integers] = []
    lengths: list[int] = []
    for batch in batches:
        found = pl.Series(batch).fill_null("").to_frame("text").lazy()
        lists = found.select(pl.col("text").str.to_lowercase().str.extract_all(WORD)).collect(engine="streaming")
        tokens = lists["text"].to_arrow()
        encoded = tokens.flatten().dictionary_encode()
        known = [numbers.setdefault(word, len(numbers)) for word in encoded.dictionary.to_pylist()]
        numbered = np.array(known, np.int32)[encoded.indices.to_numpy()]
        sizes = tokens.value_lengths().to_numpy()
        sequences += [each[each >= 0] for each in np.split(numbered, sizes.cumsum()[:-1])]
        lengths += sizes.tolist()

    words = sorted(numbers.keys() - ENGLISH_STOP_WORDS)
    alphabetical = np.zeros(len(numbers), np.int32)
    alphabetical[[numbers[word] for word in words]] = np.arange(len(words))
    for sequence in sequences:
        sequence[:] = alphabetical[sequence]
    return Corpus(np.array(words, object), sequences, _counts(sequences, len(words)), np.array(lengths))


def _counts(sequences: list[Integers], width: int) -> sparse.csr_array:
    columns, counts = [], []
    for sequence in sequences:
        distinct, times = np.unique(sequence, return_counts=True)
        columns.append(distinct)
        counts.append(times.astype(np.float32))
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    return sparse.csr_array((np.concatenate(counts), np.concatenate(columns), starts), shape=(len(sequences), width))


class Features:
    """The training and test rows of one split, in the vocabulary of the training rows."""

    def __init__(self, corpus: Corpus, train: Integers, test: Integers) -> None:
        self._corpus = corpus
        self._rows = train, test
        self.vocabulary = _vocabulary(corpus.counts[train])

    @cached_property
    def tfidf(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        train, test = (self._corpus.counts[rows][:, self.vocabulary] for rows in self._rows)
        weighting = TfidfTransformer().fit(train)
        return weighting.transform(train, copy=False), weighting.transform(test, copy=False)

    def last_words(self, count: int) -> tuple[Integers, Integers]:
        """Each document's last words that are in the vocabulary, numbered from 1 and padded with 0."""
        numbers = np.zeros(len(self._corpus.words), np.int16)
        numbers[self.vocabulary] = 1 + np.arange(len(self.vocabulary))

        def padded(rows: Integers) -> Integers:
            table = np.zeros((len(rows), count), np.int16)
            for place, row in enumerate(rows):
                words = numbers.take(self._corpus.sequences[row])
                words = words[words > 0][-count:]
                table[place, : len(words)] = words
            return table

        return padded(self._rows[0]), padded(self._rows[1])


def _vocabulary(counts: sparse.csr_array) -> Integers:
    rows = counts.shape[0]
    occurrences = np.ones(rows) @ counts
    documents = np.ones(rows, np.float32) @ sparse.csr_array(
        (np.ones_like(counts.data), counts.indices, counts.indptr), counts.shape
    )
    allowed = np.flatnonzero((documents >= LOWEST_DOCUMENT_SHARE * rows) & (documents <= HIGHEST_DOCUMENT_SHARE * rows))
    if not len(allowed):
        raise HapiError(
            f"No word is in {LOWEST_DOCUMENT_SHARE:.0%} to {HIGHEST_DOCUMENT_SHARE:.0%} of the documents, so there "
            "is nothing to learn from. Check that the notes table holds the notes' text."
        )
    return np.sort(allowed[np.argsort(-occurrences[allowed], kind="stable")[:VOCABULARY_SIZE]])
