"""Whole builds: the same patients get the same labels, whatever the source and the form of its files."""

import gzip
import shutil
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest
from building import PROJECT, build, write_tables
from invented import PUBLISHED, load_patients, mimic_tables
from invented_hospital import hospital_tables

from hapi.cli import main

V1_LABELS = (
    "select hadm_id::text, definition, status, reason, onset_at, evidence from labels.all_labels "
    f"where definition || '_v' || version in {tuple(PUBLISHED)} order by all"
)


def test_invented_patients_get_the_same_labels_from_a_hospital_extract(hospital_build):
    labels = {row[:2]: row[2:4] for row in hospital_build.rows(V1_LABELS)}
    for patient in load_patients():
        for view in patient.verdicts.keys() & PUBLISHED:
            expected = tuple(patient.verdicts[view].split(", ")[:2])
            assert labels[str(patient.hadm_id), view.removesuffix("_v1")] == expected, patient.story


def test_a_hospital_extract_saved_from_a_spreadsheet(hospital_build, tmp_path):
    """Day-first dates that only the setting can settle, and assessments timed in UTC."""

    def spelled(table, value):
        if isinstance(value, datetime) and table == "skin_assessments":
            return (value - timedelta(hours=5, minutes=30)).replace(tzinfo=UTC).isoformat()
        if isinstance(value, datetime):
            return value.strftime("%d/%m/%Y %I:%M %p")
        return value.strftime("%d.%m.%Y") if hasattr(value, "strftime") else value

    tables = {
        table: [[f"Export of {table}"], [], *([spelled(table, value) for value in row] for row in rows), [""] * 3]
        for table, rows in hospital_tables(load_patients()).items()
    }
    tables["stays"].append(["Total"] + [""] * (len(tables["stays"][2]) - 1))
    settings = {"HAPI_SOURCE": "hospital", "HAPI_DATE_ORDER": "dmy", "HAPI_TIME_ZONE": "Asia/Kolkata"}
    assert build(tmp_path, write_tables(tmp_path / "data", tables), **settings).labels() == hospital_build.labels()


def test_mimic_files_of_mixed_forms_in_an_awkward_folder(invented_build, tmp_path):
    folder = tmp_path / """it's "my" [data] id=7"""
    folder.mkdir()
    frames = {
        name: pd.DataFrame(rows, columns=header) for name, (header, *rows) in mimic_tables(load_patients()).items()
    }
    frames["ADMISSIONS"].to_parquet(folder / "admissions.parquet")
    frames["CHARTEVENTS"].astype({"hadm_id": float, "itemid": float}).to_csv(folder / "ChartEvents.csv.gz", sep=";")
    frames["NOTEEVENTS"].rename(columns=str.upper).to_csv(folder / "NOTEEVENTS.CSV", sep="\t", encoding="utf-8-sig")
    for name in frames.keys() - {"ADMISSIONS", "CHARTEVENTS", "NOTEEVENTS"}:
        (folder / f"{name}.csv.gz").write_bytes(gzip.compress(frames[name].iloc[:, ::-1].to_csv().encode()))
    labels = build(tmp_path, folder).labels()
    stays = {patient.hadm_id for patient in load_patients()}
    assert labels == [label for label in invented_build.labels() if label[1] in stays]


@pytest.fixture(scope="module")
def switched_build(sample_build, tmp_path_factory):
    """The sample's patients in the hospital layout, built over the sample's own database."""
    scratch = tmp_path_factory.mktemp("switched")
    options = ["--stays", "300", "--prevalence", "dense", "--volume", "small", "--source", "hospital"]
    assert main(["synth", str(scratch / "data"), *options]) == 0
    shutil.copy(sample_build.db, scratch)
    return build(scratch, scratch / "data", HAPI_SOURCE="hospital")


def test_synthetic_patients_get_the_same_labels_through_both_layouts(sample_build, switched_build):
    assert switched_build.rows(V1_LABELS) == sample_build.rows(V1_LABELS)


def test_both_layouts_give_the_same_observations(sample_build, switched_build):
    means = (
        "select name, round(avg(value_number), 6) from core.observations "
        "where name in ('temperature', 'heart_rate', 'albumin') group by 1 order by 1"
    )
    assert switched_build.rows(means) == sample_build.rows(means)
    assert 36 < dict(sample_build.rows(means))["temperature"] < 39


def test_changing_the_source_leaves_nothing_of_the_earlier_one(switched_build, hospital_build):
    relations = "select table_schema, table_name from information_schema.tables order by all"
    assert switched_build.rows(relations) == hospital_build.rows(relations)
    assert switched_build.rows("select distinct source, is_synthetic from quality.build_info") == [("hospital", True)]


def test_the_templates_without_notes_or_skin_report_no_rate_of_zero(tmp_path):
    folder = shutil.copytree(PROJECT / "docs/templates", tmp_path / "data")
    (folder / "notes.csv").unlink()
    (folder / "skin_assessments.csv").write_text("hadm_id,assessed_at,stage\n")
    built = build(tmp_path, folder, HAPI_SOURCE="hospital")
    assert {row[2:4] for row in built.rows(V1_LABELS)} == {("excluded", "no_evidence_source")}
    assert dict(built.rows("select name, value_number from core.observations")) == pytest.approx(
        {"temperature": 38.6, "weight": 54.8847, "braden_total": 12, "albumin": 2.8, "heart_rate": 104}, abs=1e-4
    )
