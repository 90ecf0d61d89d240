import csv
import os
import re
import stat
from datetime import timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from invented import VIEWS
from nursing import FORMULA, NOTE, SCRIPT, altered, hapi, with_awkward_text

from hapi.export.views import PUBLIC_VIEWS


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def exported(sample_build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "new"
    usual = os.umask(0o027)
    try:
        assert hapi("export", "--db", sample_build.db, "--out", folder) == 0
    finally:
        os.umask(usual)
    return folder


def test_every_public_view_is_written_whole_and_described(exported, sample_build):
    dictionary = read_csv(exported / "dictionary.csv")
    assert [row for row in dictionary if not row["description"] or not row["view_description"]] == []
    named = [f"{schema}.{view}" for schema, views in (PUBLIC_VIEWS | {"labels": VIEWS}).items() for view in views]
    for view in named:
        table = pq.read_table(exported / f"{view}.parquet")
        assert table.column_names == [row["column"] for row in dictionary if row["view"] == view]
        assert table["is_synthetic"].to_pylist() == [True] * sample_build.value(f"select count(*) from {view}")
    labels = pq.read_table(exported / "labels.all_labels.parquet").drop_columns("is_synthetic").to_pylist()
    assert {tuple(row.values()) for row in labels} == set(sample_build.labels())


def test_every_view_that_the_docs_list_is_exported(exported):
    pages = [Path(__file__).parents[2] / "docs" / name for name in ("views.md", "quality.md")]
    listed = {view for page in pages for view in re.findall(r"(?m)^\| `(\w+\.\w+)`", page.read_text(encoding="utf-8"))}
    assert "evidence.codes" in listed
    assert listed - {path.stem for path in exported.iterdir()} == set()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no umask")
def test_no_file_is_more_readable_than_the_umask_allows(exported):
    assert {stat.S_IMODE(path.stat().st_mode) for path in [exported, *exported.rglob("*")]} == {0o640, 0o750}


def test_meds_labels_have_its_schema_and_every_labelled_stay(exported, sample_build):
    table = pq.read_table(exported / "meds/ehapi_v2/labels.parquet")
    assert table.schema == pa.schema(
        {"subject_id": pa.int64(), "prediction_time": pa.timestamp("us"), "boolean_value": pa.bool_()}
    )
    assert [tuple(row.values()) for row in table.to_pylist()] == sample_build.rows(
        "select stays.subject_id, admitted_at, label = 1 from labels.ehapi_v2 join core.stays using (hadm_id) "
        "where status <> 'excluded' order by all"
    )
    assert not (exported / "meds/subject_ids.parquet").exists()


def test_meds_numbers_text_ids_and_predicts_only_what_lies_ahead(hospital_build, tmp_path):
    build = altered(hospital_build, tmp_path, "update core.stays set subject_id = '0' || hadm_id")
    assert hapi("export", "--db", build.db, "--out", tmp_path, "--predict-at-hours", 100) == 0
    ids = dict(zip(*pq.read_table(tmp_path / "meds/subject_ids.parquet").to_pydict().values(), strict=True))
    labels = pq.read_table(tmp_path / "meds/ehapi_v2/labels.parquet").to_pylist()
    cases = build.rows("select '0' || hadm_id, admitted_at, onset_hours from quality.case_list where version = 2")
    assert {(ids[row["subject_id"]], row["prediction_time"]) for row in labels if row["boolean_value"]} == {
        (subject, admitted_at + timedelta(hours=100)) for subject, admitted_at, hours in cases if hours > 100
    }


def test_meds_keeps_a_stay_that_names_no_patient(hospital_build, tmp_path):
    build = altered(hospital_build, tmp_path, "update core.stays set subject_id = null where hadm_id::int % 2 = 0")
    assert hapi("export", "--db", build.db, "--out", tmp_path) == 0
    labels = pq.read_table(tmp_path / "meds/ehapi_v2/labels.parquet")["boolean_value"].to_pylist()
    assert [(len(labels), sum(labels))] == build.rows("select count(label), sum(label) from labels.ehapi_v2")


def test_text_stays_text_and_notes_are_there_only_when_asked_for(hospital_build, tmp_path):
    build, folder = with_awkward_text(hospital_build, tmp_path), tmp_path / "it's here"
    assert hapi("export", "--db", build.db, "--out", folder, "--format", "csv", "--note-text") == 0
    assert {row["snippet"] for row in read_csv(folder / "evidence.note_mentions.csv")} == {f"'{NOTE}"}
    assert {row["unit"] for row in read_csv(folder / "quality.assessment_rates.csv")} == {f"'{FORMULA}", SCRIPT}

    (folder / "mine.txt").write_text("kept")
    assert hapi("export", "--db", build.db, "--out", folder) == 0
    assert {path.name for path in folder.glob("*") if path.suffix != ".parquet"} == {
        "dictionary.csv",
        "export.json",
        "meds",
        "mine.txt",
    }
    assert not [path for path in folder.glob("*.parquet") if "Zebedee" in str(pq.read_table(path).to_pydict())]


def test_a_file_of_the_users_is_not_replaced(hospital_build, tmp_path, capsys):
    (tmp_path / "dictionary.csv").write_text("mine")
    assert hapi("export", "--db", hospital_build.db, "--out", tmp_path) == 1
    assert "dictionary.csv is not from an export" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
