"""`hapi study definitions` from end to end, on a synthetic hospital extract, whose ids are text."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from building import build
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score

import hapi
from hapi.cli import main
from hapi.database import connect
from hapi.studies.definitions.cohort import load_cohort

VIEWS = ["ehapi_v1", "cms826_v1"]
OPTIONS = ["--definitions", *VIEWS, "--classifiers", "logistic", "--test-sets", "3"]


@pytest.fixture(scope="module")
def study_build(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("study")
    cohort = ["--stays", "900", "--prevalence", "dense", "--volume", "small", "--source", "hospital"]
    assert main(["synth", str(scratch / "data"), *cohort]) == 0
    return build(scratch, scratch / "data", HAPI_SOURCE="hospital")


@pytest.fixture(scope="module")
def run(study_build):
    return hapi.study_definitions(
        db=study_build.db,
        definitions=VIEWS,
        classifiers=["logistic"],
        test_sets=3,
        simulated_reviews=study_build.db.with_name("data"),
    )


def command(db, *options):
    return ["study", "definitions", "--db", str(db), *map(str, options)]


def test_the_tables_agree_with_scikit_learn_and_scipy(run):
    predictions = hapi.results(run.folder, "predictions")
    metrics = run.table("metrics").set_index(["definition", "label_source", "metric"])
    comparisons = run.table("comparisons").set_index(["definition", "label_source", "metric"])
    for source in ("all", "consensus", "simulated"):
        stays = predictions if source == "all" else predictions[predictions["label_source"] == source]
        for name, metric in {"auroc": roc_auc_score, "auprc": average_precision_score}.items():
            values = {
                view: pd.Series([metric(test["label"], test["score"]) for _, test in own.groupby("test_set")])
                for view, own in stays.groupby("definition")
            }
            for view in [*VIEWS, "none"]:
                found = metrics.loc[view, source, name]
                assert [found["value"], found["sd"]] == pytest.approx([values[view].mean(), values[view].std()])
            if source == "all":
                expected = stats.ttest_rel(*(values[view] for view in VIEWS), alternative="greater").pvalue
                assert comparisons.loc[VIEWS[0], source, name]["t_test_p"] == pytest.approx(expected)


def test_the_simulators_signal_is_found(run):
    [(auroc, low)] = (
        run.table("metrics")
        .query("definition == 'ehapi_v1' and label_source == 'consensus' and metric == 'auroc'")[["value", "low"]]
        .to_numpy()
    )
    assert auroc > 0.7
    assert low > 0.55


def test_each_definition_is_tested_on_each_others_labels(run, study_build):
    held = run.table("holdout_predictions").query("definition == 'ehapi_v1'")
    labels = hapi.labels("cms826_v1", db=study_build.db).merge(hapi.documents(db=study_build.db), on="hadm_id")
    held = held.merge(labels.query("label.notna() and not onset_at < predict_at"), on="hadm_id")
    cross = run.table("cross_definition").set_index(["definition", "tested_on", "metric"])["value"]
    assert len(cross) == 8
    assert cross["ehapi_v1", "cms826_v1", "auroc"] == pytest.approx(roc_auc_score(held["label"], held["score"]))


def test_a_case_whose_document_runs_past_its_onset_has_no_label(study_build):
    cutoffs = hapi.labels("ehapi_v2", db=study_build.db).query("status == 'case'")[:2]
    cutoffs["predict_at"] = cutoffs["onset_at"] + pd.to_timedelta([0, 1], unit="s")
    with connect(study_build.db) as connection:
        labels = load_cohort(connection, cutoffs[["hadm_id", "predict_at"]]).labels
    np.testing.assert_array_equal(labels["ehapi_v2"], [1, np.nan])


def test_the_api_takes_numpy_numbers_and_a_run_outlives_a_change_of_folder(run, study_build, monkeypatch, tmp_path):
    monkeypatch.chdir(study_build.db.parent)
    options = {"db": study_build.db.name, "definitions": VIEWS, "classifiers": "logistic", "simulated_reviews": "data"}
    again = hapi.study_definitions(**options, seed=np.int64(0), test_sets=np.int64(3), equal_cases=np.False_)
    monkeypatch.chdir(tmp_path)
    assert hapi.results(again).equals(hapi.results(run))
    assert set(hapi.labels(VIEWS, db=study_build.db)["definition"]) == {"ehapi", "cms826"}
    with pytest.raises(hapi.HapiError, match="seed must be a whole number"):
        hapi.documents(db=study_build.db, seed=-1)


def test_a_killed_run_resumes_to_the_same_result_and_logs_no_words(run, study_build, tmp_path, capsys):
    data = study_build.db.with_name("data")
    arguments = command(study_build.db, *OPTIONS, "--simulated-reviews", data, "--out", tmp_path, "--jobs", 1)
    with subprocess.Popen([Path(sys.executable).with_name("hapi"), *arguments]) as process:
        while process.poll() is None and not (tmp_path / "work/ehapi_v1-test-1.parquet").exists():
            time.sleep(0.01)
        process.kill()
    with pytest.raises(hapi.HapiError, match="has not finished"):
        hapi.results(tmp_path)

    assert main(arguments) == 0
    for name in run.tables:
        assert (tmp_path / f"{name}.csv").read_bytes() == (run.folder / f"{name}.csv").read_bytes(), name
    assert {path.name for path in tmp_path.glob("*.png")} == {"roc.png", "precision_recall.png"}
    output = capsys.readouterr().out
    assert "[SYNTHETIC]" in output
    assert "reviews are simulated" in output
    assert ", ".join(run.table("leading_words")["word"][:2]) not in output

    assert main([*arguments, "--seed", "1"]) == 1
    assert "cannot be reused" in capsys.readouterr().err


def test_reviews_join_every_test_set_and_unusable_ones_are_listed(study_build, tmp_path):
    stays = "select hadm_id from features.definition_consensus join features.event_times using (hadm_id) where "
    disputed = [stay for (stay,) in study_build.rows(stays + "is_disputed and hours_to_event > 0 order by 1 limit 4")]
    excluded = study_build.value("select hadm_id from labels.all_labels group by 1 having count(label) = 0 limit 1")
    reviews = dict(zip([*disputed, excluded], [1, 0, 0, 1, 1], strict=True))
    pd.Series(reviews, name="label").to_csv(tmp_path / "reviews.csv", index_label="hadm_id")
    run = hapi.study_definitions(
        db=study_build.db, definitions="ehapi_v1", classifiers="boosting", test_sets=2, reviews=tmp_path / "reviews.csv"
    )
    reviewed = run.table("predictions").query("label_source == 'reviewed' and classifier == 'boosting'")
    assert sorted(zip(reviewed["hadm_id"], reviewed["label"], strict=True)) == sorted(list(reviews.items())[:4] * 2)
    assert run.table("unused_reviews")["hadm_id"].tolist() == [excluded]
    assert any("unused_reviews.csv" in note for note in run.notes)
    assert any("2 are cases and 2 are controls" in note and "cannot show" in note for note in run.notes)


def test_without_reviews_it_says_what_it_cannot_show(study_build, capsys):
    assert main(command(study_build.db, "--definitions", "ehapi_v1", "--classifiers", "svm", "--test-sets", 2)) == 0
    assert "They cannot show which definition is right" in capsys.readouterr().out


def test_another_cohorts_truth_is_refused(study_build, tmp_path):
    truth = pd.read_csv(study_build.db.with_name("data") / "truth/stays.csv", dtype={"hadm_id": str})
    truth.assign(died=~truth["died"]).to_csv(tmp_path / "stays.csv")
    with pytest.raises(hapi.HapiError, match="another cohort"):
        hapi.study_definitions(db=study_build.db, simulated_reviews=tmp_path / "stays.csv")


def test_the_sample_and_a_build_without_notes_stop_with_advice(sample_build, tmp_path, capsys):
    copy = shutil.copy(sample_build.db, tmp_path / "copy.duckdb")
    assert main(command(copy)) == 1
    assert "Too few cases" in capsys.readouterr().err
    with duckdb.connect(copy) as connection:
        connection.execute("delete from features.event_times")
    assert main(command(copy)) == 1
    assert "has no notes" in capsys.readouterr().err
    assert not (tmp_path / "runs").exists()


def test_help_imports_no_library():
    check = "import sys, hapi.cli; sys.exit(bool({'numpy', 'pandas', 'duckdb'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
