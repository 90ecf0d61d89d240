"""One definition's ten splits: the published recipe beside ours.

For each split, the recipe fits the vectoriser and grid-searches scikit-learn's histogram boosting on the dense matrix:
5 folds of 400 rounds, 5 of 800, and a last fit. That takes hours, so it is scaled, each time in the recipe's favour:

Time    One vectoriser and one fold's 400 rounds are timed. A split is counted as that vectoriser and 11 such fits,
        though five of them have twice the rounds and the last has more rows.
AUPRC   On the first --splits splits it is fitted for 800 rounds, and given the better of its mean AUPRCs
        after 400 and 800.

Ours is run in full, from the documents' text: counting words, tuning, and the ten fits.
"""

import tempfile

import numpy as np
import pyarrow as pa
from definitions_setup import DEFINITION, SEED, load, parser_for, timed
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import average_precision_score

from hapi.commands.options import whole_number
from hapi.studies import splits
from hapi.studies.definitions.classifiers import chosen_classifiers
from hapi.studies.definitions.design import FOLDS, Design, Split
from hapi.studies.definitions.fitting import Fitter
from hapi.studies.definitions.options import JOBS, TEST_SETS
from hapi.studies.definitions.words import count_words
from hapi.studies.randomness import stream
from hapi.studies.run_writer import start_run

GRID = (400, 800)


def dense_features(texts: np.ndarray, split: Split) -> tuple[np.ndarray, np.ndarray]:
    vectoriser = TfidfVectorizer(max_features=5000, stop_words="english", min_df=0.01, max_df=0.85)
    return vectoriser.fit_transform(texts[split.train]).toarray(), vectoriser.transform(texts[split.test]).toarray()


def recipe_seconds(design: Design, texts: np.ndarray) -> float:
    split = design.final_splits[0]
    labels = design.labels(DEFINITION, split.train)
    rows, _ = splits.folds(design.cohort.stays["subject_id"].iloc[split.train], labels, FOLDS, stream(SEED))[0]
    with timed() as vectorising:
        train, _ = dense_features(texts, split)
    with timed() as fitting:
        HistGradientBoostingClassifier(max_iter=GRID[0], random_state=SEED).fit(train[rows], labels[rows])
    print(f"Recipe: vectoriser {vectorising}; one fold's {GRID[0]} rounds {fitting}", flush=True)
    return TEST_SETS * (vectorising.wall + (FOLDS * len(GRID) + 1) * fitting.wall)


def recipe_auprcs(design: Design, texts: np.ndarray, split: Split) -> list[float]:
    train, test = dense_features(texts, split)
    model = HistGradientBoostingClassifier(max_iter=GRID[-1], random_state=SEED)
    model.fit(train, design.labels(DEFINITION, split.train))
    # Above 10,000 rows scikit-learn stops early, and may not reach either number of rounds.
    stages = list(model.staged_decision_function(test))
    return [average_precision_score(design.labels(DEFINITION, split.test), stages[:rounds][-1]) for rounds in GRID]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--splits", type=whole_number(minimum=1), default=3, help="(default: %(default)s)")
    arguments = parser.parse_args()
    design, documents, build = load(arguments)

    with tempfile.TemporaryDirectory() as out, start_run("benchmark", {}, SEED, build, None, out) as writer:
        with timed() as ours:
            fitter = Fitter(design, count_words(documents), chosen_classifiers(["boosting"]), SEED)
            scores = fitter.fit_all(writer, JOBS, shows_progress=False).scores
        print(f"Ours: {ours}", flush=True)

    texts = np.concatenate([batch.cast(pa.large_string()).to_numpy() for batch in documents])
    seconds = recipe_seconds(design, texts)
    print(f"Recipe, scaled: at least {seconds:,.0f} s. Ours is at least {seconds / ours.wall:.0f} times faster.")

    own, theirs = [], []
    for split in design.final_splits[: arguments.splits]:
        labels = design.labels(DEFINITION, split.test)
        own.append(average_precision_score(labels, scores["score"][scores["split"] == split.name]))
        theirs.append(recipe_auprcs(design, texts, split))
        print(f"AUPRC on {split.name}: ours {own[-1]:.3f}, recipe {np.round(theirs[-1], 3)}", flush=True)
    print(f"Mean AUPRC: ours {np.mean(own):.3f}, recipe {np.mean(theirs, axis=0).max():.3f}")


if __name__ == "__main__":
    main()
