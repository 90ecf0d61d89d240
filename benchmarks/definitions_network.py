"""The network on one split: the plain padded 800-word version beside ours, both in JAX.

Both start from the same weights and see the same batches and dropout. Compiling is left out of both times. The plain
version is timed as JAX compiles it by default and with our one-thread options, and the faster counts.

Training magnifies rounding, because a last digit can change which word attains a maximum. For scale, ours is also run
from starting weights that differ in their last digit.
"""

from unittest import mock

import jax
import numpy as np
from definitions_setup import DEFINITION, SEED, Seconds, load, parser_for, timed
from sklearn.metrics import average_precision_score, roc_auc_score

from hapi.studies.definitions import network
from hapi.studies.definitions.words import Features, count_words


def pool_padded(embedding: jax.Array, words: jax.Array) -> jax.Array:
    return embedding[words].max(axis=1)


def nudge(weights: jax.Array) -> jax.Array:
    return weights * (1 + np.finfo(np.float32).eps)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--batch-size", type=int, choices=(64, 128, 256), default=64)
    arguments = parser.parse_args()
    design, documents, _ = load(arguments)
    split = design.final_splits[0]
    padded = Features(count_words(documents), split.train, split.test).last_words(network.LAST_WORDS)
    labels, test_labels = (design.labels(DEFINITION, rows) for rows in (split.train, split.test))

    def run(name: str, pool: network.Pool) -> tuple[Seconds, np.ndarray]:
        network.pooled(
            network.train(padded[0][:2], np.array([True, False]), arguments.batch_size, SEED, pool), padded[1], pool
        )
        with timed() as seconds:
            train, test = padded if pool is pool_padded else map(network.distinct_words, padded)
            weights = network.train(train, labels, arguments.batch_size, SEED, pool)
            scores = network.log_odds(jax.device_get(weights), network.pooled(weights, test, pool))
        auprc, auroc = average_precision_score(test_labels, scores), roc_auc_score(test_labels, scores)
        print(f"{name}: {seconds}, AUPRC {auprc:.4f}, AUROC {auroc:.4f}", flush=True)
        return seconds, scores

    ours, own_scores = run("Ours", network.pool_distinct)
    one_thread, plain_scores = run("Plain, one thread", pool_padded)
    by_default = jax.jit(network._step.__wrapped__, static_argnums=0, donate_argnums=(1, 2))
    with mock.patch.object(network, "_step", by_default):
        threaded, _ = run("Plain, default threads", pool_padded)
    initial = network._initial_weights
    with mock.patch.object(network, "_initial_weights", lambda random: jax.tree.map(nudge, initial(random))):
        _, nudged_scores = run("Ours, last digit changed", network.pool_distinct)
    print(f"Ours is {min(one_thread.wall, threaded.wall) / ours.wall:.1f} times faster.")
    for name, scores in {"plain": plain_scores, "last digit changed": nudged_scores}.items():
        print(f"Largest difference in a stay's log odds, {name}: {np.abs(own_scores - scores).max():.2g}")


if __name__ == "__main__":
    main()
