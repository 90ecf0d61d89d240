"""The risk studies' statistics, against known answers."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.tree import DecisionTreeClassifier

from hapi.studies.bootstrap import PatientBootstrap
from hapi.studies.early_warning.results import Prediction, lead_time, net_benefits
from hapi.studies.malnutrition import forest
from hapi.studies.malnutrition.delong import delong_test
from hapi.studies.malnutrition.elimination import smallest_good_round
from hapi.studies.malnutrition.results import characteristics
from hapi.studies.nursing_needs import regression
from hapi.studies.risk.calibration import calibration_metrics, fit_calibration
from hapi.studies.risk.cross_fitting import plan_fits
from hapi.studies.risk.encoding import Column, encode, learn_columns
from hapi.studies.risk.predictors import fit_linear, fit_trees
from hapi.studies.risk.variables import Variable

NAKAMURA = np.array([3.3, 1.0, 1.5, 1.5])  # male, a year, a surgery hour, a B point


def test_the_intervals_cover_nakamuras_odds_ratios_and_the_risks_are_calibrated(monkeypatch):
    monkeypatch.setattr(regression, "REPEATS", 1)
    count, covered, observed, predicted = 40_000, [], [], []
    for seed in range(40):
        random = np.random.default_rng(seed)
        surgery = random.exponential(2, count) * (random.random(count) < 0.4)
        matrix = np.column_stack(
            [random.random(count) < 0.5, random.normal(60, 18, count), surgery, random.binomial(12, 0.2, count)]
        )
        labels = (random.random(count) < expit(-6 + matrix @ np.log(NAKAMURA))).astype(int)
        [split] = regression.draw_splits(np.arange(count), labels, seed)
        rows = split.training
        model = fit_linear(matrix[rows], labels[rows])
        ratios = regression.odds_ratios(model, matrix[rows], labels[rows], rows)
        assert labels[rows].mean() == 0.5
        assert (ratios["high"] / ratios["low"] < [1.8, 1.02, 1.25, 1.25]).all()
        covered.append((ratios["low"] < NAKAMURA) & (ratios["high"] > NAKAMURA))
        observed.append(labels[split.test].mean())
        predicted.append(split.calibration.risks(model.log_odds(matrix[split.test])).mean())
    assert np.mean(covered) == pytest.approx(0.95, abs=0.04)
    assert np.mean(covered, axis=0).min() >= 0.85
    assert np.mean(predicted) == pytest.approx(np.mean(observed), rel=0.05)


def test_delong_agrees_with_the_papers_formula_over_all_pairs():
    random = np.random.default_rng(0)
    labels = random.random(150) < 0.3
    first = labels + random.normal(0, 1, 150)
    tied = np.round(first + random.normal(0, 1.5, 150))
    kernels = np.array([(np.sign(each[labels][:, None] - each[~labels]) + 1) / 2 for each in (first, tied)])
    covariance = np.cov(kernels.mean(axis=2)) / labels.sum() + np.cov(kernels.mean(axis=1)) / (~labels).sum()
    contrast = np.array([1, -1])
    difference = contrast @ kernels.mean(axis=(1, 2))
    z = difference / np.sqrt(contrast @ covariance @ contrast)
    found = delong_test(labels, first, tied)
    assert (found.difference, found.z, found.p_value) == pytest.approx((difference, z, 2 * norm.sf(abs(z))))
    assert np.isnan(delong_test(labels, first, 2 * first).p_value)


def test_calibration_is_measured_and_mended():
    random = np.random.default_rng(0)
    truth = random.normal(-2, 1, 60_000)
    labels, weights = (random.random(len(truth)) < expit(truth)).astype(int), np.ones((len(truth), 1), np.float32)

    def measured(risks):
        return {name: value[0] for name, value in calibration_metrics(labels, risks, weights).items()}

    assert measured(expit(truth + 1.17))["calibration_intercept"] == pytest.approx(-1.17, abs=0.04)
    assert measured(expit(2 * truth))["calibration_slope"] == pytest.approx(0.5, abs=0.02)
    mended = fit_calibration(2 * truth + 3, labels).risks(2 * truth + 3)
    assert np.abs(logit(mended) - truth).mean() < 0.04
    assert fit_calibration(-truth, labels).risks(truth) == pytest.approx(labels.mean())


def test_a_tree_of_the_forest_splits_by_gini():
    random = np.random.default_rng(0)
    matrix = random.integers(0, 10, (800, 3)).astype(np.float32)
    labels = (random.random(800) < expit(0.5 * matrix[:, 0] - 0.4 * matrix[:, 1])).astype(int)
    whole = {"max_depth": 3, "subsample": 1, "colsample_bynode": 1, "num_parallel_tree": 1}
    ours = fit_trees(matrix, labels, forest.PARAMETERS | whole, 1, 0)
    theirs = DecisionTreeClassifier(max_depth=3, random_state=0).fit(matrix, labels)
    assert ours.output(matrix) == pytest.approx(theirs.predict_proba(matrix)[:, 1], abs=1e-5)
    gini = theirs.feature_importances_
    importance = forest.variable_importance(ours, [Column("a@0"), Column("a@12"), Column("b@0")])
    assert dict(importance) == pytest.approx({"a": gini[:2].max(), "b": gini[2]}, abs=1e-5)


def test_elimination_takes_the_smallest_set_within_one_standard_error():
    assert smallest_good_round(pd.DataFrame({"f1": [0.7, 0.8, 0.75, 0.79, 0.77], "standard_error": 0.02})) == 3


def test_missing_values_take_the_training_median_or_a_category_of_their_own():
    training = pd.DataFrame({"albumin@0": [1, 2, 9, np.nan], "diet@0": [1, 2, np.nan, 1], "alt@0": np.nan})
    columns = learn_columns(training, {"diet": Variable("Diet", is_category=True)}, imputes=True)
    unseen = pd.DataFrame({"albumin@0": [np.nan, 50], "diet@0": [np.nan, 4]})
    assert encode(unseen, columns).tolist() == [[2, 1, 0, 0], [50, 0, 0, 0]]


def test_no_fit_sees_a_patient_that_it_scores_or_a_test_patient():
    random = np.random.default_rng(0)
    rows = pd.DataFrame({"subject_id": random.integers(0, 200, 1500), "label": random.random(1500) < 0.1})
    patients = rows["subject_id"].to_numpy()
    plan = plan_fits(rows, patients < 60, 300, random)
    for fitted, scored in plan.parts:
        assert not set(patients[fitted]) & set(patients[scored])
        assert patients[fitted].min() >= 60
    assert sorted(np.concatenate([scored for _, scored in plan.parts])) == list(range(1500))


def test_net_benefit_lead_time_and_mean_difference_by_hand():
    random = np.random.default_rng(0)
    benefits = net_benefits(np.array([1, 0, 0, 1]), np.array([0.5, 0.2, 0.1, 0.1]), np.ones((4, 1)))
    assert benefits["0.2"] == pytest.approx((1 - 0.25) / 4)

    onset = pd.Timestamp("2030-01-09")
    days = pd.DataFrame(
        [(1, 80, 0, True), (1, 56, 1, False), (1, 32, 1, True), (1, 8, 1, True), (2, 60, 1, True), (3, 5, 1, False)],
        columns=["hadm_id", "before", "label", "flag"],
    )
    days = days.assign(onset_at=onset, predict_at=onset - pd.to_timedelta(days["before"], "h"))
    rows = lead_time(
        "", days, Prediction(np.zeros(6), days["flag"].to_numpy(), 0), PatientBootstrap(days["hadm_id"], random, 20)
    )
    assert {row["metric"]: row["value"] for row in rows} == pytest.approx({"share_warned": 2 / 3, "median_hours": 46})

    stays = pd.DataFrame({"subject_id": range(7), "label": [1, 1, 1, 0, 0, 0, 0]})
    table = characteristics(stays, pd.DataFrame({"age": [4, 6, 8, 1, 2, 3, np.nan]}), {"age": Variable("Age")}, random)
    assert table["value"].item() == pytest.approx(4 / np.sqrt((4 + 1) / 2))


def test_an_overconfident_nursing_needs_fit_is_saved_with_true_risks():
    random = np.random.default_rng(0)
    truth = random.normal(-3, 1, 20_000)
    labels = (random.random(len(truth)) < expit(truth)).astype(int)
    splits = regression.draw_splits(np.arange(len(truth)), labels, 0)
    too_sure = 2 * (truth - splits[0].calibration.intercept)
    calibration = regression.tested_calibration(splits[0], splits, [too_sure[split.test] for split in splits], labels)
    assert calibration.slope == pytest.approx(0.5, abs=0.04)
    assert np.abs(calibration.risks(too_sure) - expit(truth)).mean() < 0.005
