"""What the studies share: splits, metrics, intervals and the run folder."""

import json
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

from hapi.errors import HapiError
from hapi.studies import plots, splits
from hapi.studies.bootstrap import PatientBootstrap
from hapi.studies.metrics import ranking_metrics, threshold_metrics
from hapi.studies.randomness import stream
from hapi.studies.run_writer import start_run
from hapi.studies.runs import Build, finished_runs, read_run

BUILD = Build("one", "mimic_iii", True, "2030-01-01 00:00:00", "abc")


def scored_stays(seed=0, count=600):
    random = stream(seed)
    labels = random.random(count) < 0.2
    return (
        np.char.add("P-", random.integers(count // 2, size=count).astype(str)),
        labels,
        labels + random.normal(size=count),
    )


def test_no_patient_is_on_both_sides_and_cases_are_spread():
    patients, labels, _ = scored_stays()
    held = splits.holdout(patients, labels, 0.3, stream(1))
    assert not set(patients[held]) & set(patients[~held])
    assert len(set(patients[held & labels])) == round(0.3 * len(set(patients[labels])))
    folds = splits.folds(patients, labels, 5, stream(1))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(labels)))
    assert not any(set(patients[train]) & set(patients[test]) for train, test in folds)
    assert np.ptp([len(set(patients[test][labels[test]])) for _, test in folds]) <= 1


def test_undersampling_keeps_every_case_and_as_many_controls():
    _, labels, _ = scored_stays()
    kept = splits.undersample(labels, stream(0))
    assert labels[kept].sum() == labels.sum() == len(set(kept)) / 2


@pytest.mark.parametrize("digits", [0, 1, 8])
def test_metrics_agree_with_scikit_learn_with_ties_and_weights(digits):
    _, labels, scores = scored_stays(digits)
    scores, flagged = scores.round(digits), scores > 0.5
    weights = stream(2).poisson(1, (len(labels), 3)).astype(np.float32)
    ours = ranking_metrics(labels, scores, weights) | threshold_metrics(labels, flagged, weights)
    theirs = {
        "auroc": partial(reference.roc_auc_score, labels, scores),
        "auprc": partial(reference.average_precision_score, labels, scores),
        "sensitivity": partial(reference.recall_score, labels, flagged),
        "specificity": partial(reference.recall_score, ~labels, ~flagged),
        "accuracy": partial(reference.accuracy_score, labels, flagged),
        "ppv": partial(reference.precision_score, labels, flagged),
        "f1": partial(reference.f1_score, labels, flagged),
    }
    for name, metric in theirs.items():
        assert ours[name] == pytest.approx([metric(sample_weight=column) for column in weights.T]), name


@pytest.mark.parametrize("labels", [[0, 0], [1, 1], []])
def test_ranking_is_undefined_without_both_classes(labels):
    found = ranking_metrics(labels, range(len(labels)), np.ones((len(labels), 1)))
    assert np.isnan([found["auroc"], found["auprc"]]).all()


def test_repeating_each_patients_stay_does_not_narrow_the_interval():
    _, labels, scores = scored_stays()

    def auroc(times):
        resamples = PatientBootstrap(np.tile(np.arange(len(labels)), times), stream(0))
        return resamples.estimate(partial(ranking_metrics, np.tile(labels, times), np.tile(scores, times)))["auroc"]

    once = auroc(1).summary()
    assert once["low"] < once["value"] == pytest.approx(reference.roc_auc_score(labels, scores))
    assert auroc(8).summary() == pytest.approx(once)


def test_a_run_keeps_text_as_text_and_reads_back_the_same(tmp_path):
    db = tmp_path / "hapi.duckdb"
    stays = pd.DataFrame({"hadm_id": ["007", "=1+1", "NA", "'x"], "value": [-0.1, 1 / 3, np.nan, 2]})
    _, labels, scores = scored_stays()
    panels = {"panel": {"curve": [(labels, scores)]}}
    with start_run("trial", {"depth": (1, 2)}, 3, BUILD, db, None) as writer:
        assert finished_runs(BUILD, db) == []
        figures = {"roc": plots.roc_figure(panels), "pr": plots.precision_recall_figure(panels)}
        writer.finish({"stays": stays}, figures, ["A note."])
    [run] = finished_runs(BUILD, db)
    assert run == writer.run
    assert finished_runs(replace(BUILD, build_id="two"), db) == []
    assert "\n'=1+1," in (run.folder / "stays.csv").read_text()
    pd.testing.assert_frame_equal(run.table("stays"), stays.assign(is_synthetic=True), check_dtype=False)


@pytest.mark.parametrize(
    ("changed", "part"),
    [({"seed": 1}, "seed"), ({"settings": {"a": 2}}, "settings"), ({"build": replace(BUILD, build_id="2")}, "build")],
)
def test_work_is_reused_only_by_the_same_run(tmp_path, changed, part):
    same = {"study": "trial", "settings": {"a": 1}, "seed": 0, "build": BUILD, "db": tmp_path / "db", "out": None}

    def step(value, **arguments):
        with start_run(**same | arguments) as writer:
            return writer.step("fit", lambda: pd.DataFrame({"x": [value]})).x[0], writer.run.folder

    _, folder = step(1)
    assert step(2) == (1, folder)
    assert step(3, **changed)[0] == 3
    with pytest.raises(HapiError, match=f"differs in its {part}"):
        step(4, out=folder, **changed)


def test_a_folder_of_other_files_or_a_later_format_is_refused(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(HapiError, match="other than a run"), start_run("trial", {}, 0, BUILD, None, tmp_path):
        pass
    (tmp_path / "run.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(HapiError, match="later version"):
        read_run(tmp_path)
