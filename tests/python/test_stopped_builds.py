"""A build that cannot go on says why, and leaves no label that looks right."""

import shutil

import pytest
from building import run_dbt, write_tables
from invented import Patient, mimic_tables


@pytest.fixture
def tables():
    return mimic_tables([Patient("", 1, {"chart": {"30h": "stage 2"}}), Patient("", 2, {})])


def assert_stopped(build, *words):
    assert build.returncode != 0
    assert "Traceback" not in build.output
    for word in words:
        assert word in build.output


def test_a_missing_folder_creates_no_database(tmp_path):
    stopped = run_dbt(tmp_path, tmp_path / "nowhere")
    assert_stopped(stopped, "nowhere does not exist", "Set HAPI_DATA")
    assert not stopped.db.exists()


def test_a_missing_table_and_column_are_both_named_and_change_nothing(sample_build, tables, tmp_path):
    shutil.copy(sample_build.db, tmp_path)
    del tables["ICUSTAYS"]
    tables["CHARTEVENTS"][0][3] = "time"
    stopped = run_dbt(tmp_path, write_tables(tmp_path / "data", tables))
    assert_stopped(stopped, "ICUSTAYS is missing", "CHARTEVENTS.csv: its header has no column charttime")
    assert stopped.db.read_bytes() == sample_build.db.read_bytes()


def test_a_duplicated_stay_stops_the_build_and_is_listed(tables, tmp_path):
    tables["ADMISSIONS"].append(tables["ADMISSIONS"][1])
    stopped = run_dbt(tmp_path, write_tables(tmp_path / "data", tables))
    assert_stopped(stopped, "ADMISSIONS.csv: hadm_id 1 is duplicated", "NOT FINISHED")
    assert stopped.rows("from quality.duplicate_stays") == [("admissions", "hadm_id", 1, 2)]
    assert stopped.value("select is_finished from quality.build_info") is False


def test_unreadable_values_are_named_and_leave_the_old_labels_whole(sample_build, tables, tmp_path):
    shutil.copy(sample_build.db, tmp_path)
    tables["CHARTEVENTS"][1][3] = "01/02/03"
    tables["ICUSTAYS"][2][0] = "2.5"
    tables["PATIENTS"][1][2] = "2090-01-01 00:00:00-05:00"
    tables["NOTEEVENTS"][1][2] = "slept well overnight"
    stopped = run_dbt(tmp_path, write_tables(tmp_path / "data", tables))
    assert_stopped(
        stopped,
        'CHARTEVENTS.csv: row 1 below the header, column charttime: "01/02/03" is not a time',
        '"2090-01-01 00:00:00-05:00" has a UTC offset',
        'ICUSTAYS.csv: row 2 below the header, column hadm_id: "2.5" is not an id',
        'NOTEEVENTS.csv: row 1 below the header, column charttime: "… … …" is not a time',
    )
    assert "slept" not in stopped.output + (tmp_path / "logs/dbt.log").read_text(encoding="utf-8")
    assert stopped.labels() == sample_build.labels()
    assert stopped.value("select is_finished from quality.build_info") is False
    columns = "select column_name, column_type from (describe quality.build_info)"
    assert stopped.rows(columns) == sample_build.rows(columns)


def test_a_partial_build_does_not_mix_two_folders(invented_build, tmp_path):
    shutil.copy(invented_build.db, tmp_path)
    stopped = run_dbt(tmp_path, arguments=["build", "--select", "mimic_skin_items+"])
    assert_stopped(stopped, "would mix them with admissions from another folder")
    assert stopped.labels() == invented_build.labels()
    assert stopped.rows("select distinct is_finished from quality.build_info") == [(True,)]
