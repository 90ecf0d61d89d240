"""`hapi convert`, and what `hapi import` refuses without Spark."""

import shutil

import pyarrow.parquet as pq
import pytest
from building import PROJECT

from hapi.cli import main


def convert(data, folder):
    return main(["convert", str(folder), "--data", str(data), "--source", "hospital"])


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(PROJECT / "docs/templates", tmp_path / "data")


def test_a_file_as_people_save_it_becomes_plain_text(data, tmp_path):
    saved = '\ufeffText;Written At;HADM_ID;other\r\n"Red; \n""sore""" ;NULL;007;x\r\n;;;\r\n'
    (data / "notes.csv").write_bytes(saved.encode())
    assert convert(data, tmp_path / "new/parquet") == 0
    assert {path.stem for path in (tmp_path / "new/parquet").iterdir()} == {path.stem for path in data.glob("*.csv")}
    assert pq.read_table(tmp_path / "new/parquet/notes.parquet").to_pylist() == [
        {"hadm_id": "007", "written_at": None, "text": 'Red; \n"sore"', "category": None, "recorded_at": None}
    ]


def test_every_item_is_kept(sample_build, tmp_path):
    assert main(["convert", str(tmp_path / "parquet")]) == 0
    read = sample_build.value("select rows_read from quality.build_info where table_name = 'chartevents'")
    assert pq.read_metadata(tmp_path / "parquet/CHARTEVENTS.parquet").num_rows == read


def test_a_damaged_file_leaves_no_folder_and_shows_no_note(data, tmp_path, capsys):
    (data / "notes.csv").write_text('hadm_id,written_at,text\n1,2024-01-01,"Mrs Quince slept', encoding="utf-8")
    assert convert(data, tmp_path / "parquet") == 1
    message = capsys.readouterr().err
    assert "notes.csv: it ends inside a quoted value" in message
    assert "Quince" not in message
    assert list(tmp_path.iterdir()) == [data]


def test_an_existing_folder_is_left_alone(data, capsys):
    before = sorted(data.iterdir())
    assert convert(data, data) == 1
    assert "Name a new folder" in capsys.readouterr().err
    assert sorted(data.iterdir()) == before


@pytest.mark.parametrize(("name", "problem"), [("data", "is not a folder that"), ("typo", "does not exist")])
def test_import_names_a_wrong_folder(data, tmp_path, capsys, name, problem):
    assert main(["import", str(tmp_path / name), "--db", str(tmp_path / "new.duckdb")]) == 1
    assert problem in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [data]
