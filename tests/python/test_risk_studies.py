"""The three risk studies and `hapi score`, end to end on synthetic data, with small forests."""

import json
import shutil
import zipfile

import duckdb
import pandas as pd
import pytest
from building import Build
from charting import Chart, at

from hapi.cli import main
from hapi.errors import HapiError
from hapi.scoring.worklist import score
from hapi.studies.bootstrap import PatientBootstrap
from hapi.studies.early_warning import fitting
from hapi.studies.malnutrition import daily, elimination, forest
from hapi.studies.malnutrition.study import study_malnutrition
from hapi.studies.nursing_needs import regression
from hapi.studies.nursing_needs.study import study_nursing_needs
from hapi.studies.runs import read_run

STUDIES = ["nursing-needs", "malnutrition", "early-warning"]


@pytest.fixture(scope="module", autouse=True)
def small_models():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forest, "TREES", 40)
        patch.setattr(elimination, "TREES", 3)
        patch.setattr(elimination, "KEPT_SHARE", 0.5)
        patch.setattr(fitting, "ROUNDS", 40)
        patch.setattr(regression, "REPEATS", 20)
        patch.setattr(PatientBootstrap.__init__, "__defaults__", (100,))
        yield


@pytest.fixture(scope="module")
def runs(synthetic_hospital_build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("risk_runs")
    for study in STUDIES:
        assert main(["study", study, "--db", str(synthetic_hospital_build.db), "--out", str(folder / study)]) == 0
    return {study: read_run(folder / study) for study in STUDIES}


def changed(build, folder, sql):
    db = shutil.copy(build.db, folder / "changed.duckdb")
    with duckdb.connect(db) as connection:
        connection.execute(sql)
    return db


def values(run, table, key, **where):
    rows = run.table(table)
    for column, wanted in where.items():
        rows = rows[rows[column] == wanted]
    return rows.set_index(key)["value"]


@pytest.mark.parametrize("study", STUDIES)
def test_results_have_intervals_and_are_marked_synthetic(runs, study):
    metrics = runs[study].table("metrics")
    assert (metrics["low"] <= metrics["high"]).all()
    assert all(runs[study].table(name)["is_synthetic"].all() for name in runs[study].tables)
    assert all((runs[study].folder / f"{name}.png").stat().st_size for name in runs[study].figures)


def test_nursing_needs_runs_three_sets_and_reports_the_median_model(runs):
    run = runs["nursing-needs"]
    aurocs = values(run, "metrics", "factors", metric="auroc")
    assert list(aurocs.index) == ["A", "B", "AB"]
    repeats = run.table("repeats").query("factors == 'B'")
    assert aurocs["B"] == pytest.approx(repeats["auroc"].mean())
    assert repeats["auroc"][repeats["is_median"]].item() == sorted(repeats["auroc"])[10]
    assert values(run, "odds_ratios", "factor", factors="B")["total_b"] > 1
    assert run.table("cohort")["stays"].sum() == 750


def test_malnutrition_is_compared_with_must_on_the_same_stays(runs):
    run = runs["malnutrition"]
    aurocs = values(run, "metrics", "model", metric="auroc")
    assert aurocs["MUST-Plus"] > 0.7
    assert values(run, "differences", "metric")["auroc"] == pytest.approx(aurocs["MUST-Plus"] - aurocs["MUST"])
    sensitivities = values(run, "must_thresholds", "threshold", metric="sensitivity")
    assert sensitivities.is_monotonic_decreasing
    assert sensitivities[2] == values(run, "metrics", "metric", model="MUST")["sensitivity"]
    assert values(run, "characteristics", "variable")["albumin"] < -0.3
    assert set(run.table("importance")["variable"]) == set(
        run.table("elimination").query("is_chosen")["kept"].item().split()
    )
    assert "sepsis" in values(run, "prevalence_by_category", "category")


def test_the_early_warning_compares_five_sets_in_two_tasks(runs):
    run = runs["early-warning"]
    for task in ("daily", "at 24 h"):
        aurocs = values(run, "metrics", "features", task=task, metric="auroc")
        assert list(aurocs.index) == ["braden", "nursing needs", "structured", "notes", "all"]
        assert aurocs["all"] > 0.6
    structured = values(run, "metrics", "metric", task="daily", features="structured")
    assert structured["sensitivity"] == pytest.approx(0.7, abs=0.15)
    assert abs(structured["calibration_intercept"]) < 0.5
    assert set(run.table("subgroups")["attribute"]) == {"sex", "age_band", "ethnicity", "insurance"}


def test_a_stopped_run_resumes_with_the_same_results(runs, synthetic_hospital_build, tmp_path, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(daily, "sample_days", stop)
        study_malnutrition(db=synthetic_hospital_build.db, out=tmp_path)
    monkeypatch.setattr(elimination, "fit_forest", None)
    resumed = study_malnutrition(db=synthetic_hospital_build.db, out=tmp_path)
    for name in [*(f"{table}.csv" for table in resumed.tables), "model.zip"]:
        assert (tmp_path / name).read_bytes() == (runs["malnutrition"].folder / name).read_bytes(), name


def test_on_mimic_every_output_names_the_proxy(sample_build, tmp_path, capsys):
    assert main(["study", "nursing-needs", "--db", str(sample_build.db), "--out", str(tmp_path / "run")]) == 0
    assert "PROXY" in capsys.readouterr().out
    run = read_run(tmp_path / "run")
    assert set(run.table("metrics")["factors"]) == {"B (proxy)"}
    assert all(run.table(name)["is_proxy"].all() for name in run.tables)
    worklist = score(run.folder, db=sample_build.db, hours_after_admission=48, out=tmp_path / "scores.duckdb")
    assert worklist.rows["is_proxy"].all()


@pytest.mark.parametrize(
    ("study", "sql", "message"),
    [
        ("nursing-needs", "delete from staging.stg_observations where name = 'needs_eating'", "all seven needs_ items"),
        ("malnutrition", "update core.stays set malnutrition = null", "Fill the malnutrition column"),
        ("malnutrition", "update core.stays set malnutrition = 'none'", "Too few cases: this build has 0 patients"),
        ("early-warning", "update core.source_coverage set has_chart = false", "no skin assessments"),
        ("early-warning", "delete from staging.stg_observations", "no observations"),
        ("early-warning", "drop view features.feature_version", "Run `hapi build`"),
    ],
)
def test_a_study_says_what_is_missing(synthetic_hospital_build, tmp_path, capsys, study, sql, message):
    assert main(["study", study, "--db", str(changed(synthetic_hospital_build, tmp_path, sql))]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "runs").exists()


def test_a_source_without_notes_or_scores_runs_what_it_can(synthetic_hospital_build, tmp_path, capsys):
    sql = """delete from staging.stg_notes; update core.stays set diagnostic_category = null, ethnicity = null;
        delete from staging.stg_observations where name not in ('heart_rate', 'albumin')"""
    db = changed(synthetic_hospital_build, tmp_path, sql)
    for study in ("malnutrition", "early-warning"):
        assert main(["study", study, "--db", str(db), "--out", str(tmp_path / study)]) == 0
    printed = capsys.readouterr().out
    for lack in ("no comparison with MUST", "no diagnostic categories", "have notes", "a Braden total", "medications"):
        assert lack in printed
    assert set(read_run(tmp_path / "early-warning").table("metrics")["features"]) == {"structured"}


def test_without_part_a_or_surgery_the_b_set_still_runs(synthetic_hospital_build, tmp_path):
    sql = """delete from staging.stg_observations where name = 'needs_iv_lines';
        update core.stays set planned_surgery_hours = null"""
    run = study_nursing_needs(db=changed(synthetic_hospital_build, tmp_path, sql))
    assert list(values(run, "odds_ratios", ["factors", "factor"]).index) == [
        ("B", "male"),
        ("B", "age"),
        ("B", "total_b"),
    ]


@pytest.mark.parametrize("study", STUDIES)
def test_a_worklist_is_ranked_and_needs_no_discharge_time(runs, synthetic_hospital_build, tmp_path, study):
    options = {"hours_after_admission": 72, "out": tmp_path / "scores.duckdb"}
    rows = score(runs[study].folder, db=synthetic_hospital_build.db, **options).rows
    scored = rows.dropna(subset="risk")
    assert scored["risk"].is_monotonic_decreasing
    assert list(scored["rank"]) == list(range(1, len(scored) + 1))
    assert scored["reason_1"].head(20).notna().all()
    assert rows["remark"][rows["risk"].isna()].str.startswith("not scored").all()

    still_in = changed(
        synthetic_hospital_build, tmp_path, "update core.stays set discharged_at = null, malnutrition = null"
    )
    open_stays = score(runs[study].folder / "model.zip", db=still_in, **options).rows.set_index("hadm_id")
    assert len(open_stays) == 750 > len(rows)
    columns = ["risk", "reason_1"]
    pd.testing.assert_frame_equal(open_stays.loc[rows["hadm_id"], columns], rows.set_index("hadm_id")[columns])


def test_a_worklists_risks_are_those_of_the_whole_cohort_and_not_of_the_undersample(
    runs, synthetic_hospital_build, tmp_path
):
    options = {"db": synthetic_hospital_build.db, "hours_after_admission": 72, "out": tmp_path / "scores.duckdb"}
    for study, view in (("nursing-needs", "ehapi_v2"), ("malnutrition", "malnutrition_v1")):
        rate = synthetic_hospital_build.value(f"select avg(label) from labels.{view}")
        assert score(runs[study].folder, **options).rows["risk"].mean() == pytest.approx(rate, abs=0.06)


def test_scores_of_another_build_are_kept_in_a_file_of_their_own(runs, sample_build, tmp_path, capsys):
    db = shutil.copy(sample_build.db, tmp_path / "other.duckdb")
    stay, first, second = sample_build.rows(
        "select hadm_id, admitted_at + interval 30 hours, admitted_at + interval 50 hours from core.stays "
        "where age > 30 and discharged_at > admitted_at + interval 9 days order by hadm_id"
    )[0]
    for time in (first, second, second):
        assert main(["score", str(runs["early-warning"].folder), "--db", str(db), "--as-of", str(time)]) == 0
    assert "[SYNTHETIC]" in capsys.readouterr().out
    assert db.read_bytes() == sample_build.db.read_bytes()
    scores = Build(tmp_path / "other.scores.duckdb", 0, "")
    assert scores.rows("select as_of from scores where hadm_id = ? order by 1", str(stay)) == [(first,), (second,)]
    assert scores.rows("select distinct as_of, is_synthetic from worklist") == [(second, True)]


def test_scoring_a_later_build_keeps_the_scores_of_the_earlier_one(runs, synthetic_hospital_build, tmp_path):
    model, options = runs["nursing-needs"].folder, {"hours_after_admission": 72, "out": tmp_path / "scores.duckdb"}
    earlier = score(model, db=synthetic_hospital_build.db, **options).rows
    sql = "update staging.latest_build set build_id = 'later'; delete from core.stays where age < 70"
    later = score(model, db=changed(synthetic_hospital_build, tmp_path, sql), **options).rows
    counts = "select (select count(*) from scores), (select count(*) from worklist)"
    assert Build(options["out"], 0, "").rows(counts) == [(len(earlier) + len(later), len(later))]


@pytest.fixture
def ward(synthetic_hospital_build, tmp_path):
    """Three open stays in an extract that ends at hour 100: charted, last charted at hour 2, and newly admitted."""
    chart = Chart(synthetic_hospital_build, tmp_path)
    chart.rows("delete from core.stays")
    stays = [chart.stay(), chart.stay(), chart.stay(admitted=90)]
    for stay, hours in zip(stays, (70, 2, 100), strict=True):
        chart.observe(stay, hours, heart_rate=80)
    chart.add("evidence.wounds", hadm_id=stays[0], wound_number=1, first_harm_at=at(60))
    chart.add("evidence.wound_events", hadm_id=stays[0], wound_number=1, assessed_at=at(60), known_at=at(80))
    chart.connection.close()
    return chart.db, stays


def test_an_open_stay_is_not_scored_beyond_the_end_of_the_extract(runs, ward):
    (db, stays), model = ward, runs["early-warning"].folder
    assert set(score(model, db=db, hours_after_admission=72).rows["hadm_id"]) == set(stays[:2])
    assert set(score(model, db=db, as_of=at(124)).rows["hadm_id"]) == set(stays)
    for time in (at(125), "9999-12-31"):
        with pytest.raises(HapiError, match=f"records end at {at(100)}"):
            score(model, db=db, as_of=time)


def test_remarks_give_every_doubt_that_was_known_at_the_time(runs, ward):
    db, stays = ward

    def doubts(hours):
        remarks = score(runs["early-warning"].folder, db=db, as_of=at(hours)).rows.set_index("hadm_id")["remark"]
        return [("already injured" in remark, "last 24 h" in remark) for remark in remarks[stays[:2]]]

    assert doubts(80) == [(False, False), (False, True)]
    assert doubts(95) == [(True, True), (False, True)]


@pytest.mark.parametrize(
    ("study", "sql", "message"),
    [
        ("nursing-needs", "update core.source_coverage set uses_proxies = true", "trained on the real nursing needs"),
        ("early-warning", "create or replace view features.feature_version as select 2 as version", "version 1"),
        ("early-warning", "update seeds.observation_names set unit = 'g/L' where name = 'albumin'", "albumin in g/dL"),
        ("early-warning", "delete from seeds.observation_names where name = 'albumin'", "has no albumin"),
        ("early-warning", "update seeds.observation_names set is_in_series = false where name = 'alt'", "give alt@0"),
        ("early-warning", "update seeds.observation_words set number = 6 - number where name = 'diet'", "of diet"),
    ],
)
def test_a_model_that_does_not_fit_the_features_is_refused(
    runs, synthetic_hospital_build, tmp_path, study, sql, message
):
    with pytest.raises(HapiError, match=f"does not fit.*{message}"):
        score(runs[study].folder, db=changed(synthetic_hospital_build, tmp_path, sql), hours_after_admission=500)
    assert not list(tmp_path.glob("*.scores.duckdb"))


def test_bad_models_times_and_targets_get_a_message(runs, synthetic_hospital_build, tmp_path):
    model = runs["nursing-needs"].folder / "model.zip"
    db = shutil.copy(synthetic_hospital_build.db, tmp_path / "hapi.duckdb")
    with zipfile.ZipFile(model) as saved, zipfile.ZipFile(tmp_path / "later.zip", "w") as later:
        later.writestr("model.json", json.dumps(json.loads(saved.read("model.json")) | {"format_version": 2}))
    (tmp_path / "cut.zip").write_bytes(model.read_bytes()[:200])
    cases = {
        "later version": {"model": tmp_path / "later.zip"},
        "is damaged": {"model": tmp_path / "cut.zip"},
        "There is no model": {"model": tmp_path},
        "Write it year first": {"as_of": "03/04/2024"},
        "has an offset": {"as_of": "2024-03-04T07:00Z"},
        "No patient is in hospital": {},
        "not a file of scores": {"hours_after_admission": 500, "out": db},
        "go in a .duckdb file": {"hours_after_admission": 500, "out": tmp_path / "scores.csv"},
    }
    for message, options in cases.items():
        with pytest.raises(HapiError, match=message):
            score(**{"model": model, "db": db} | options)
    assert db.read_bytes() == synthetic_hospital_build.db.read_bytes()
