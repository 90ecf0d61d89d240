"""Turns the fits into the run's tables."""

from collections import defaultdict
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
from scipy import stats

from hapi.studies.arrays import Floats, Integers
from hapi.studies.bootstrap import Estimate, PatientBootstrap
from hapi.studies.definitions.design import Design
from hapi.studies.definitions.fitting import Fitted
from hapi.studies.definitions.words import Corpus
from hapi.studies.metrics import ranking_metrics
from hapi.studies.randomness import stream
from hapi.studies.splits import patient_numbers

LENGTH_ALONE = {"definition": "none", "classifier": "document_length"}
LEADING_WORDS = 20
# A word in the notes of few patients could be a name.
FEWEST_PATIENTS_WITH_WORD = 25
KEYS = ("definition", "classifier", "label_source", "metric")

# An estimate for each test set, by KEYS.
Estimates = dict[tuple[str, ...], list[Estimate]]


def result_tables(design: Design, corpus: Corpus, fitted: Fitted, seed: int) -> dict[str, pd.DataFrame]:
    stays = design.cohort.stays
    is_holdout = fitted.scores["split"] == "holdout"
    ids = stays[["subject_id", "hadm_id"]]
    predictions = _test_predictions(design, corpus, fitted.scores[~is_holdout]).join(ids, on="row")
    held = fitted.scores[is_holdout].drop(columns="split").join(ids, on="row")
    estimates = estimate_test_sets(predictions, seed)
    return {
        "metrics": mean_metrics(estimates),
        "test_set_metrics": pd.DataFrame(
            dict(zip(KEYS, key, strict=True)) | {"test_set": number} | estimate.summary()
            for key, by_set in estimates.items()
            for number, estimate in enumerate(by_set, 1)
        ),
        "comparisons": comparisons(estimates, design.definitions),
        "cross_definition": _cross_definition(design, held, seed),
        "leading_words": leading_words(fitted.word_weights[fitted.word_weights["split"] != "holdout"], corpus, stays),
        "tuning": fitted.tuning,
        "splits": _split_sizes(design),
        "cohort": design.cohort.counts.assign(is_compared=design.cohort.counts["definition"].isin(design.definitions)),
        "predictions": predictions.drop(columns="row"),
        "holdout_predictions": held.drop(columns="row"),
    }


def estimate_test_sets(predictions: pd.DataFrame, seed: int) -> Estimates:
    """One resample of the patients serves all test sets and models: the sets share their cases."""
    resamples = PatientBootstrap(predictions["subject_id"], stream(seed, "bootstrap"))
    labels, scores = predictions["label"].to_numpy(), predictions["score"].to_numpy()
    parts = {"all": predictions}
    if predictions["label_source"].nunique() > 1:
        parts |= {str(source): part for source, part in predictions.groupby("label_source")}
    estimates: Estimates = defaultdict(list)
    for source, part in parts.items():
        for (definition, classifier, _), test in part.groupby(["definition", "classifier", "test_set"], sort=False):
            rows = test.index.to_numpy()
            for metric, found in resamples.estimate(partial(ranking_metrics, labels[rows], scores[rows]), rows).items():
                estimates[str(definition), str(classifier), source, metric].append(found)
    return estimates


def mean_metrics(estimates: Estimates) -> pd.DataFrame:
    rows = []
    for key, by_set in estimates.items():
        values = [each.value for each in by_set]
        spread = {"sd": np.std(values, ddof=1), "minimum": min(values), "maximum": max(values)}
        rows.append(dict(zip(KEYS, key, strict=True)) | Estimate.mean(by_set).summary() | spread)
    return pd.DataFrame(rows)


def comparisons(estimates: Estimates, definitions: list[str]) -> pd.DataFrame:
    """For each ordered pair: by how much, and how surely, is `definition` better than `other`?"""
    rows = []
    for definition, other in permutations(definitions, 2):
        for key in (key for key in estimates if key[0] == definition):
            differences = [a - b for a, b in zip(estimates[key], estimates[other, *key[1:]], strict=True)]
            values = [each.value for each in differences]
            t_test = stats.ttest_1samp(values, 0, alternative="greater").pvalue if np.ptp(values) > 1e-12 else np.nan
            mean = Estimate.mean(differences)
            rows.append([definition, other, *key[1:], *mean.summary().values(), t_test, mean.p_value()])
    return pd.DataFrame(rows, columns=[KEYS[0], "other", *KEYS[1:], "value", "low", "high", "t_test_p", "bootstrap_p"])


def leading_words(word_weights: pd.DataFrame, corpus: Corpus, stays: pd.DataFrame) -> pd.DataFrame:
    """By mean weight over the test sets' fits. A word counts as 0 in a fit whose vocabulary lacks it."""
    totals = word_weights.groupby(["definition", "classifier", "word"], sort=False)["weight"].sum()
    words = (totals[totals > 0] / word_weights["split"].nunique()).reset_index()
    distinct = words["word"].unique()
    holders = corpus.counts[:, distinct].tocsc()
    patients = patient_numbers(stays["subject_id"])
    counts = [np.count_nonzero(np.bincount(patients[rows])) for rows in np.split(holders.indices, holders.indptr[1:-1])]
    words["patients"] = words["word"].map(dict(zip(distinct, counts, strict=False)))
    words = words[words["patients"] >= FEWEST_PATIENTS_WITH_WORD]
    models = words.groupby(["definition", "classifier"], sort=False)
    words = words.assign(
        model=models.ngroup(),
        rank=models["weight"].rank(method="first", ascending=False).astype(int),
        word=corpus.words[words["word"]],
    )
    leading = words[words["rank"] <= LEADING_WORDS].sort_values(["model", "rank"])
    return leading[["definition", "classifier", "rank", "word", "weight", "patients"]]


def length_scores(stays: pd.DataFrame, lengths: Integers, test: Integers) -> Floats:
    """The number of words, negated where the other patients' cases are the shorter: a model would learn that too."""
    is_other = ~stays["subject_id"].isin(stays["subject_id"].iloc[test]).to_numpy()
    is_case = stays["case_pattern"].to_numpy()[is_other] > 0
    [auroc] = ranking_metrics(is_case, lengths[is_other], np.ones((len(is_case), 1)))["auroc"]
    return lengths[test] * (-1.0 if auroc < 0.5 else 1.0)


def _test_predictions(design: Design, corpus: Corpus, scores: pd.DataFrame) -> pd.DataFrame:
    stays = design.cohort.stays
    numbered = scores.assign(split=scores["split"].str.removeprefix("test-").astype(int))
    lengths = [
        pd.DataFrame(LENGTH_ALONE | {"split": number, "row": rows, "score": length_scores(stays, corpus.lengths, rows)})
        for number, rows in enumerate(design.test_sets, 1)
    ]
    joined = pd.concat([numbered, *lengths], ignore_index=True).join(design.answers, on="row")
    return joined.rename(columns={"split": "test_set"})


def _cross_definition(design: Design, held: pd.DataFrame, seed: int) -> pd.DataFrame:
    resamples = PatientBootstrap(design.cohort.stays["subject_id"].iloc[design.holdout], stream(seed, "cross"))
    rows = []
    for (definition, classifier), scored in held.groupby(["definition", "classifier"], sort=False):
        for tested_on in design.definitions:
            is_eligible = design.cohort.labels[tested_on].iloc[design.holdout].notna().to_numpy()
            labels = design.labels(tested_on, design.holdout)[is_eligible]
            found = resamples.estimate(partial(ranking_metrics, labels, scored["score"][is_eligible]), is_eligible)
            key = {"definition": definition, "classifier": classifier, "tested_on": tested_on}
            sizes = {"stays": len(labels), "cases": labels.sum()}
            rows += [key | {"metric": metric} | each.summary() | sizes for metric, each in found.items()]
    return pd.DataFrame(rows)


def _split_sizes(design: Design) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "definition": split.definition,
            "split": split.name,
            "training_stays": len(split.train),
            "training_cases": design.labels(split.definition, split.train).sum(),
            "test_stays": len(split.test),
        }
        for split in design.tuning_splits + design.final_splits
    )
