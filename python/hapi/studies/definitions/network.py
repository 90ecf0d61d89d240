"""The paper's network, in JAX: embedding, global max pool, dense 16 with ReLU, dropout, sigmoid.

A maximum ignores order and repeats, and its gradient reaches only the word that attains it. So the pool first finds
that word among a document's distinct words, and JAX differentiates only the look-up of the winners. The result is
that of pooling all 800 padded places, which tests and benchmarks pass in as `pool`.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array, lax

from hapi.studies.arrays import Floats, Integers, Mask
from hapi.studies.definitions.words import VOCABULARY_SIZE

LAST_WORDS = 800
EMBEDDING_SIZE = 100
HIDDEN_UNITS = 16
DROPOUT = 0.1
EPOCHS = 10
OPTIMISER = optax.adam(1e-3)
WORDS_AT_ONCE = 16
SCORING_BATCH = 256
# The arrays are small, so handing parts of them to other threads costs more than it saves.
ONE_THREAD = {"xla_disable_hlo_passes": "cpu-parallel-task-assigner", "xla_cpu_multi_thread_eigen": False}

Weights = dict[str, Array]
Pool = Callable[[Array, Array], Array]


def distinct_words(padded: Integers) -> Integers:
    """Each row's distinct numbers from high to low, then -1. Padding stays, as it has an embedding like any word."""
    ordered = np.sort(padded, axis=1)
    ordered[:, 1:][ordered[:, 1:] == ordered[:, :-1]] = -1
    return np.ascontiguousarray(np.sort(ordered, axis=1)[:, ::-1])


def pool_distinct(embedding: Array, words: Array) -> Array:
    longest = (words >= 0).sum(axis=1).max()
    filled = jnp.where(words >= 0, words, words[:, :1]).astype(jnp.int32)
    blocks = filled.T.reshape(-1, WORDS_AT_ONCE, len(words))
    fixed = lax.stop_gradient(embedding)

    def look_at(block: Array, best: tuple[Array, Array]) -> tuple[Array, Array]:
        highest, winners = best
        # The barrier keeps the compiler from looking the block up once for each result.
        vectors = lax.optimization_barrier(fixed.at[blocks[block]].get(mode="promise_in_bounds"))
        for word, vector in zip(blocks[block], vectors, strict=True):
            winners = jnp.where(vector > highest, word[:, None], winners)
            highest = jnp.where(vector > highest, vector, highest)
        return highest, winners

    shape = (len(words), EMBEDDING_SIZE)
    start = jnp.full(shape, -jnp.inf), jnp.zeros(shape, jnp.int32)
    _, winners = lax.fori_loop(0, -(-longest // WORDS_AT_ONCE), look_at, start)
    return jnp.take_along_axis(embedding, winners, axis=0)


def train(words: Integers, labels: Mask, batch_size: int, seed: int, pool: Pool = pool_distinct) -> Weights:
    random = np.random.default_rng(seed)
    weights = _initial_weights(random)
    state = OPTIMISER.init(weights)
    balanced = len(labels) / (2 * np.bincount(labels))[labels.astype(int)]
    for _ in range(EPOCHS):
        order = random.permutation(len(labels))
        for start in range(0, len(order), batch_size):
            rows = order[start : start + batch_size]
            # A short last batch is filled with rows that weigh nothing, so that one compiled step serves all.
            shares = np.zeros(batch_size, np.float32)
            shares[: len(rows)] = balanced[rows] / len(rows)
            rows = np.resize(rows, batch_size)
            kept = (random.random((batch_size, HIDDEN_UNITS)) >= DROPOUT) / np.float32(1 - DROPOUT)
            weights, state = _step(pool, weights, state, words[rows], labels[rows], shares, kept)
    return weights


def pooled(weights: Weights, words: Integers, pool: Pool = pool_distinct) -> Floats:
    batches = np.resize(words, (-(-len(words) // SCORING_BATCH), SCORING_BATCH, words.shape[1]))
    return np.asarray(np.concatenate([_pooled(pool, weights["embedding"], batch) for batch in batches])[: len(words)])


def log_odds(weights: dict[str, Any], vectors: Any, kept: Any = 1) -> Any:
    """Takes the arrays of JAX or of NumPy, which needs no compiling for each new shape."""
    hidden = vectors @ weights["hidden"] + weights["hidden_bias"]
    return ((hidden * (hidden > 0) * kept) @ weights["output"] + weights["output_bias"])[:, 0]


def _initial_weights(random: np.random.Generator) -> Weights:
    """As Keras starts these layers. The embedding always has room for a whole vocabulary and the padding."""

    def glorot(inputs: int, outputs: int) -> Floats:
        limit = math.sqrt(6 / (inputs + outputs))
        return random.uniform(-1, 1, (inputs, outputs)) * limit

    weights = {
        "embedding": random.uniform(-0.05, 0.05, (1 + VOCABULARY_SIZE, EMBEDDING_SIZE)),
        "hidden": glorot(EMBEDDING_SIZE, HIDDEN_UNITS),
        "hidden_bias": np.zeros(HIDDEN_UNITS),
        "output": glorot(HIDDEN_UNITS, 1),
        "output_bias": np.zeros(1),
    }
    return {name: jnp.array(values.astype(np.float32)) for name, values in weights.items()}


@partial(jax.jit, static_argnums=0, donate_argnums=(1, 2), compiler_options=ONE_THREAD)
def _step(
    pool: Pool, weights: Weights, state: Any, words: Array, labels: Array, shares: Array, kept: Array
) -> tuple[Weights, Any]:
    def loss(weights: Weights) -> Array:
        predicted = log_odds(weights, pool(weights["embedding"], words), kept)
        return jnp.dot(shares, optax.sigmoid_binary_cross_entropy(predicted, labels))

    updates, state = OPTIMISER.update(jax.grad(loss)(weights), state)
    return optax.apply_updates(weights, updates), state


@partial(jax.jit, static_argnums=0, compiler_options=ONE_THREAD)
def _pooled(pool: Pool, embedding: Array, words: Array) -> Array:
    return pool(embedding, words)
