"""The parts of the definitions study that need no database."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import stats
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

from hapi.errors import HapiError
from hapi.studies.definitions import network, results, words
from hapi.studies.definitions.classifiers import CLASSIFIERS
from hapi.studies.definitions.cohort import Cohort
from hapi.studies.definitions.design import plan
from hapi.studies.definitions.durations import match_durations
from hapi.studies.definitions.fitting import Fitter
from hapi.studies.definitions.options import CLASSIFIER_NAMES
from hapi.studies.randomness import stream
from hapi.studies.run_writer import start_run
from hapi.studies.runs import Build

TRAIN, TEST = np.arange(600), np.arange(600, 1000)


@pytest.fixture(scope="module")
def planted():
    """Documents of random words, in which nine cases in ten say "immobile"."""
    random = stream(0)
    labels = random.random(1000) < 0.3
    texts = [
        " ".join(f"W{number}é," for number in random.zipf(1.3, 20) % 200)
        + " the x patient"
        + " immobile" * int(random.random() < (0.9 if label else 0.05))
        + " unseen" * (row in TEST)
        for row, label in enumerate(labels)
    ]
    return np.array(texts), labels, words.count_words(pa.chunked_array([part]) for part in (texts[:70], texts[70:]))


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("lognorm", stats.lognorm(0.8, scale=60)),
        ("gamma", stats.gamma(3, scale=20)),
        ("weibull_min", stats.weibull_min(3, scale=90)),
    ],
)
def test_matching_finds_a_known_distribution_and_pairs_by_rank(name, known):
    whole_stays = stream(1).uniform(5000, 9000, 3000)
    matching = match_durations(known.rvs(3000, random_state=stream(2)), whole_stays, stream(3))
    assert matching.fits["distribution"][0] == name
    assert stats.kstest(matching.hours, known.cdf).statistic < 0.04
    assert (np.diff(matching.hours[np.argsort(whole_stays)]) >= 0).all()


def test_a_matched_duration_never_outlasts_its_stay():
    hours = match_durations(stream(0).gamma(50, 2, 500), np.array([1000.0, 2.0, 1.0]), stream(1)).hours
    assert 50 < hours[0] < 200
    assert hours[1:].tolist() == [2, 1]


def test_tfidf_is_scikit_learns_fitted_on_the_training_rows(planted):
    texts, _, corpus = planted
    reference = TfidfVectorizer(stop_words="english", min_df=0.01, max_df=0.85).fit(texts[TRAIN])
    features = words.Features(corpus, TRAIN, TEST)
    assert corpus.words[features.vocabulary].tolist() == reference.get_feature_names_out().tolist()
    for ours, rows in zip(features.tfidf, (TRAIN, TEST), strict=True):
        np.testing.assert_allclose(ours.toarray(), reference.transform(texts[rows]).toarray(), atol=1e-6)


def test_the_vocabulary_keeps_the_commonest_words_and_the_network_reads_the_last(monkeypatch):
    monkeypatch.setattr(words, "VOCABULARY_SIZE", 2)
    corpus = words.count_words([pa.chunked_array([["cc bb cc cc bb aa", "", "bb the cc dd dd"]])])
    train, test = words.Features(corpus, np.array([0, 1]), np.array([2])).last_words(3)
    assert (train.tolist(), test.tolist()) == ([[2, 2, 1], [0, 0, 0]], [[1, 2, 0]])


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize("name", CLASSIFIER_NAMES)
def test_each_classifier_finds_a_planted_word_and_nothing_in_shuffled_labels(planted, name):
    _, labels, corpus = planted
    features, classifier = words.Features(corpus, TRAIN, TEST), CLASSIFIERS[name]
    candidate = classifier.candidates[0 if name in ("boosting", "adaboost") else -1]
    fit = classifier.fit(features, labels[TRAIN], candidate, 0)
    assert roc_auc_score(labels[TEST], fit.scores) > 0.85
    assert corpus.words[features.vocabulary[fit.word_weights.argmax()]] == "immobile"
    shuffled = stream(1).permutation(labels)
    scores = classifier.fit(features, shuffled[TRAIN], candidate, 0).scores
    assert roc_auc_score(shuffled[TEST], scores) == pytest.approx(0.5, abs=0.08)


def test_the_network_scores_as_the_plain_padded_one_does(monkeypatch):
    monkeypatch.setattr(network, "EPOCHS", 2)
    padded = stream(0).integers(1, 900, (70, network.LAST_WORDS)).astype(np.int16)
    padded[::2, 50:], padded[0] = 0, 0
    labels = np.arange(70) % 3 == 0

    def scores(rows, pool):
        weights = network.train(rows, labels, 64, 0, pool)
        return network.log_odds(weights, network.pooled(weights, rows, pool))

    plain = scores(padded, lambda embedding, rows: embedding[rows].max(axis=1))
    np.testing.assert_allclose(scores(network.distinct_words(padded), network.pool_distinct), plain, atol=1e-5)


@pytest.fixture(scope="module")
def cohort():
    random = stream(0)
    risk = random.random(3000)
    labels = pd.DataFrame({"wide_v1": risk < 0.2, "narrow_v1": risk < 0.12, "rare_v1": risk < 0.04}).astype(float)
    labels.loc[::25, "narrow_v1"] = np.nan
    stays = pd.DataFrame(
        {
            "hadm_id": [f"S{row}" for row in range(3000)],
            "subject_id": [f"P{number}" for number in random.integers(2500, size=3000)],
            "consensus_label": labels["wide_v1"].where(labels.eq(labels["wide_v1"], axis=0).all(axis=1)),
            "case_pattern": labels.sum(axis=1),
        }
    )
    return Cohort(stays, labels, pd.DataFrame())


@pytest.mark.parametrize("equal_cases", [False, True])
def test_no_patient_is_on_both_sides_and_tuning_sees_no_tested_patient(cohort, equal_cases):
    design = plan(cohort, {"S0": 1}, None, 10, equal_cases, 0)
    patients = cohort.stays["subject_id"].to_numpy()
    tested = {patient for split in design.final_splits for patient in patients[split.test]}
    assert len(design.final_splits) == 22
    for split in design.final_splits + design.tuning_splits:
        assert not set(patients[split.train]) & set(patients[split.test])
        assert cohort.labels[split.definition].iloc[split.train].notna().all()
    assert not any(tested & {*patients[split.train], *patients[split.test]} for split in design.tuning_splits)
    cases = {design.labels(each.definition, each.train).sum() for each in design.final_splits if each.name == "test-1"}
    assert len(cases) == (1 if equal_cases else 2)


def test_test_sets_share_cases_and_reviews_and_draw_fresh_controls(cohort):
    consensus = cohort.stays["consensus_label"]
    overruled, disputed = consensus.index[consensus == 0][0], consensus.index[consensus.isna()][0]
    design = plan(cohort, {f"S{overruled}": 1, f"S{disputed}": 0}, None, 10, False, 0)
    fixed = {overruled, disputed, *consensus.index[consensus == 1]}
    assert design.answers["label"][[overruled, disputed]].tolist() == [1, 0]
    assert len({tuple(test) for test in design.test_sets}) == 10
    for test in design.test_sets:
        assert fixed < set(test)
        assert consensus[list(set(test) - fixed)].tolist() == [0] * round(((consensus == 0).sum() - 1) * 3620 / 41241)


def test_tuning_and_fitting_find_nothing_in_random_words_and_report_only_rounds_that_ran(cohort, tmp_path):
    texts = [" ".join(f"w{word}" for word in row) for row in stream(1).integers(300, size=(3000, 6))]
    design = plan(cohort, {}, ["narrow_v1"], 2, False, 0)
    corpus = words.count_words([pa.chunked_array([texts])])
    with start_run("test", {}, 0, Build("", "", True, "", ""), None, tmp_path) as writer:
        fitted = Fitter(design, corpus, {"boosting": CLASSIFIERS["boosting"]}, 0).fit_all(writer, 1, False)
    tested = fitted.scores.query("split != 'holdout'").join(design.answers, on="row")
    assert roc_auc_score(tested["label"], tested["score"]) == pytest.approx(0.5, abs=0.08)
    folds_run = fitted.tuning.set_index("candidate")["folds_run"]
    assert folds_run[[50, 100, 150]].tolist() == [5, 5, 5]
    assert 800 not in folds_run


@pytest.mark.parametrize("case_length", [10, 90])
def test_length_alone_shows_a_giveaway_in_either_direction(case_length):
    stays = pd.DataFrame({"subject_id": range(8), "case_pattern": [0, 3] * 4})
    scores = results.length_scores(stays, np.array([50, case_length] * 4), np.arange(4))
    assert roc_auc_score([0, 1, 0, 1], scores) == 1


def test_a_view_with_too_few_cases_is_left_out_unless_it_was_asked_for(cohort):
    assert list(plan(cohort, {}, None, 2, False, 0).left_out) == ["rare_v1"]
    with pytest.raises(HapiError, match="rare_v1: outside the test sets"):
        plan(cohort, {}, ["wide_v1", "rare_v1"], 2, False, 0)
    with pytest.raises(HapiError, match=r"no label view wide\. Choose from: wide_v1"):
        plan(cohort, {}, ["wide"], 2, False, 0)
    counts = pd.DataFrame({"definition": ["rare_v1"], "eligible_stays": 0})
    with pytest.raises(HapiError, match="rare_v1 excluded every stay"):
        plan(replace(cohort, stays=cohort.stays.assign(consensus_label=np.nan), counts=counts), {}, None, 2, False, 0)


def test_the_bootstrap_does_not_count_shared_cases_as_new_evidence():
    random = stream(0)
    labels = np.arange(200) < 40
    luck = {name: labels + random.normal(size=200) for name in "ab"}
    stays = {"classifier": "c", "subject_id": np.arange(200), "label": labels, "label_source": "consensus"}
    predictions = pd.concat(
        [
            pd.DataFrame(
                stays | {"definition": name, "test_set": number, "score": luck[name] + random.normal(0, 0.05, 200)}
            )
            for name in "ab"
            for number in range(10)
        ],
        ignore_index=True,
    )
    found = results.comparisons(results.estimate_test_sets(predictions, 0), ["a", "b"])
    better = found.query("metric == 'auroc' and value > 0").iloc[0]
    assert better["t_test_p"] < 0.001
    assert better["bootstrap_p"] > 0.05
    assert better["low"] < 0 < better["high"]


def test_a_word_of_few_patients_never_leads():
    corpus = words.count_words([pa.chunked_array([["smith sedated"] * 40 + ["sedated"] * 40])])
    stays = pd.DataFrame({"subject_id": [0] * 40 + list(range(1, 41))})
    weights = pd.DataFrame({"definition": "d", "classifier": "c", "split": "test-1", "word": [0, 1], "weight": [1, 9]})
    assert results.leading_words(weights, corpus, stays)[["word", "patients"]].to_numpy().tolist() == [["sedated", 41]]
