"""The same models on Spark give what they give on DuckDB. Run with `uv run --extra spark pytest -m spark`."""

import os
import re
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import test_hospital_spellings
from building import build
from on_spark import Spark, SparkStaging
from spark_inputs import hospital_folder, invented_patients, typed_mimic_folder, write_parquet

from hapi.cli import main

pytestmark = pytest.mark.spark
MIMIC_IV_DEMO = os.environ.get("HAPI_TEST_MIMIC_IV_DEMO")
FUNCTIONS = ["known_observations", "braden_at", "must_at", "nursing_needs_at", "observation_series", "patient_at"]
FUNCTIONS += ["note_documents", "recent_notes"]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    started = Spark(tmp_path_factory.mktemp("spark"))
    yield started
    started.session.stop()


@pytest.fixture(scope="module")
def hospital_data(tmp_path_factory):
    return hospital_folder(tmp_path_factory.mktemp("hospital"))


@pytest.fixture(scope="module")
def hospital(spark, hospital_data):
    """Both engines' builds of a folder of text."""
    settings = {"HAPI_SOURCE": "hospital", "HAPI_DATA": hospital_data}
    return build(hospital_data.parent, **settings), spark.build("hospital", **settings)


@pytest.fixture(scope="module")
def mimic_iii(spark, tmp_path_factory):
    """Both engines' builds of typed tables, which Spark reads from its catalog."""
    folder = typed_mimic_folder(tmp_path_factory.mktemp("mimic_iii"))
    spark.session.sql("create schema warehouse")
    for path in folder.glob("*.parquet"):
        spark.session.read.parquet(str(path)).repartition(2).write.saveAsTable(f"warehouse.{path.stem}")
    return build(folder.parent, folder), spark.build("mimic_iii", HAPI_SPARK_SOURCE_SCHEMA="warehouse")


def assert_same_rows(expected, found, name):
    """Fractions may differ in the fourth decimal, to which features are rounded. All else is equal."""
    assert found.column_names == expected.column_names, name
    fractions = [field.name for field in expected.schema if pa.types.is_floating(field.type)]
    order = [f'"{column}"' for column in sorted(expected.column_names, key=fractions.__contains__)]
    expected, found = (
        duckdb.from_arrow(rows).order(", ".join(order)).to_arrow_table()
        for rows in (expected, found.cast(expected.schema))
    )
    if found.drop_columns(fractions) != expected.drop_columns(fractions):
        assert found.drop_columns(fractions).to_pylist() == expected.drop_columns(fractions).to_pylist(), name
    tolerance = {"rtol": 1e-9, "atol": 1.01e-4 if name.startswith("features") else 1e-9}
    pd.testing.assert_frame_equal(
        *(rows.select(fractions).to_pandas() for rows in (found, expected)), obj=name, **tolerance
    )


def table(built, sql):
    with duckdb.connect(built.db, read_only=True) as connection:
        return connection.sql(sql).to_arrow_table()


@pytest.mark.parametrize("source", ["hospital", "mimic_iii"])
@pytest.mark.parametrize("schema", ["seeds", "core", "evidence", "labels", "comparison", "quality", "features"])
def test_both_engines_give_the_same_rows(request, source, schema):
    on_duckdb, on_spark = request.getfixturevalue(source)
    listed = "select table_name from information_schema.tables where table_schema = ? order by 1"
    names = on_spark.rows(listed, schema)
    assert names
    if schema in ("labels", "quality", "features"):
        assert names == on_duckdb.rows(listed, schema)
    for (name,) in names:
        columns = "* exclude (build_id, started_at, file_name)" if name == "build_info" else "*"
        sql = f"select {columns} from {schema}.{name}"
        assert_same_rows(table(on_duckdb, sql), table(on_spark, sql), f"{schema}.{name}")


def test_the_compared_builds_hold_every_patient_and_kind_of_row(hospital):
    _, on_spark = hospital
    stays = {
        int(hadm_id) for (hadm_id,) in on_spark.rows("select hadm_id from labels.ehapi_v2 where hadm_id like '7%'")
    }
    assert stays >= {patient.hadm_id for patient in invented_patients() if patient.facts.get("only in") != "MIMIC"}
    assert on_spark.value("select count(distinct assertion) from evidence.note_mentions") == 5
    for view in ("braden", "must", "nursing_needs", "early_warning_days"):
        assert on_spark.value(f"select count(*) from features.{view}") > 100


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_table_function_is_a_view_of_the_prediction_times(spark, hospital, function):
    on_duckdb, imported = hospital
    times = "select hadm_id, admitted_at + interval 61 hours as predict_at from {}core.stays"
    spark.session.sql("insert overwrite hospital_features.prediction_times " + times.format("hospital_"))
    called = f"with wanted_times as ({times.format('')}) from features.{function}('wanted_times')"
    expected = table(on_duckdb, called)
    assert len(expected) > 20
    assert_same_rows(expected, spark.table(f"select * from hospital_features.{function}"), f"features.{function}")
    assert_same_rows(expected, table(imported, called), f"features.{function}")


def test_a_readers_time_zone_moves_no_time(spark, hospital):
    sql = "select hadm_id, definition, version, onset_at, onset_hours from {}quality.case_list"
    spark.session.conf.set("spark.sql.session.timeZone", "America/New_York")
    try:
        assert_same_rows(table(hospital[0], sql.format("")), spark.table(sql.format("hospital_")), "case_list")
    finally:
        spark.session.conf.set("spark.sql.session.timeZone", "UTC")


def test_no_window_gathers_a_table_in_one_partition(spark, hospital, mimic_iii):
    """These two number at most 16 rows of totals."""
    models = [
        path
        for source in ("hospital", "mimic_iii")
        for path in spark.scratch.glob(f"{source}/target/compiled/hapi/models/**/*.sql")
    ]
    unpartitioned = {
        path.stem for path in models if re.search(r"(over|window \w+ as) \(\s*(order|\))", path.read_text())
    }
    assert unpartitioned == {"definition_overlap", "source_agreement"}


@pytest.mark.parametrize("model", ["staging/hospital/stg_observations", "core/observations"])
def test_no_join_gathers_the_observations_of_one_name(spark, hospital, model):
    sql = (spark.scratch / f"hospital/target/compiled/hapi/models/{model}.sql").read_text(encoding="utf-8")
    [(plan,)] = spark.session.sql(f"explain {sql}").collect()
    joins_by_name = re.findall(r"(\w+Join) \[[^\]]*name#", plan)
    assert set(joins_by_name) == {"BroadcastHashJoin"}


def test_the_item_filter_reaches_the_files(spark, mimic_iii):
    assert spark.dbt(
        "mimic_iii", "run", "--select", "stg_labevents", HAPI_SPARK_SOURCE_SCHEMA="warehouse"
    ).has_succeeded
    [(plan,)] = spark.session.sql("explain formatted select * from global_temp.labevents").collect()
    assert re.search(r"(?i)PushedFilters: .*In\(itemid", plan)


def test_an_imported_build_serves_the_report_and_a_study(hospital, tmp_path):
    db = ["--db", str(hospital[1].db)]
    assert main(["report", "--out", str(tmp_path / "report.html"), *db]) == 0
    assert "SYNTHETIC" in (tmp_path / "report.html").read_text(encoding="utf-8")
    small = ["--classifiers", "logistic", "--test-sets", "2", "--definitions", "ehapi_v1"]
    assert main(["study", "definitions", *small, "--out", str(tmp_path / "runs"), *db]) == 0
    described = "select comment from duckdb_columns() where table_name = 'ehapi_v1' and column_name = 'status'"
    assert hospital[1].value(described) == "case, control or excluded."


def test_an_import_for_the_report_alone_refuses_a_study(spark, hospital, tmp_path, capsys):
    export = shutil.copytree(next(spark.scratch.glob("hospital/*export")), tmp_path / "export")
    for path in (export / "contents").glob("*.parquet"):
        pq.write_table(
            duckdb.from_arrow(pq.read_table(path)).filter("relation not like 'features.%'").to_arrow_table(), path
        )
    db = ["--db", str(tmp_path / "report.duckdb")]
    assert main(["import", str(export), *db]) == 0
    assert main(["study", "early-warning", *db]) == 1
    assert "without report_only" in capsys.readouterr().err


@pytest.mark.parametrize(("lost", "problem"), [("labels.ehapi_v1", "were exported"), ("contents", "did not finish")])
def test_an_export_that_lost_rows_is_not_imported(spark, hospital, tmp_path, capsys, lost, problem):
    export = shutil.copytree(next(spark.scratch.glob("hospital/*export")), tmp_path / "export")
    for path in (export / lost).glob("*.parquet"):
        pq.write_table(pq.read_table(path)[:0], path)
    db = Path(shutil.copy(hospital[0].db, tmp_path))
    assert main(["import", str(export), "--db", str(db)]) == 1
    assert problem in capsys.readouterr().err
    assert db.read_bytes() == hospital[0].db.read_bytes()


@pytest.mark.skipif(not MIMIC_IV_DEMO, reason="HAPI_TEST_MIMIC_IV_DEMO is not set")
def test_mimic_iv_is_staged_alike(spark, tmp_path):
    """Past staging, its models are those of MIMIC-III."""
    settings = {"HAPI_SOURCE": "mimic_iv", "HAPI_DATA": write_parquet(tmp_path / "demo", Path(MIMIC_IV_DEMO))}
    staging = ["build", "--select", "+staged_tables"]
    on_duckdb, run = build(tmp_path, arguments=staging, **settings), spark.dbt("mimic_iv", *staging, **settings)
    assert run.has_succeeded, run.printed
    names = on_duckdb.rows("select table_name from duckdb_tables() where table_name like 'stg%'")
    assert len(names) == 13
    for (name,) in names:
        assert_same_rows(table(on_duckdb, f"from staging.{name}"), spark.table(f"from mimic_iv_staging.{name}"), name)


# Every spelling that DuckDB reads or refuses, Spark reads or refuses alike.
globals().update({name: test for name, test in vars(test_hospital_spellings).items() if name.startswith("test_")})


@pytest.fixture(scope="module")
def staging(spark, hospital):
    return SparkStaging(spark, "hospital")


@pytest.fixture
def changed(spark, hospital, hospital_data, tmp_path):
    """A copy of the hospital's folder, and a way to run dbt on it over the finished build."""
    folder = shutil.copytree(hospital_data, tmp_path / "changed")

    def run(*arguments, **settings):
        return spark.dbt("hospital", *arguments, **{"HAPI_SOURCE": "hospital", "HAPI_DATA": folder, **settings})

    return folder, run


def is_finished(spark):
    return spark.session.sql("select bool_and(is_finished) from hospital_quality.build_info").first()[0]


def split_notes(folder, *parts):
    """Puts the notes in a folder, with a copy under each of these names."""
    for part in parts:
        (folder / "notes" / part).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "notes.parquet", folder / "notes" / part)
    (folder / "notes.parquet").unlink()
    return folder / "notes" / parts[-1]


def drop_text(file):
    pq.write_table(pq.read_table(file, partitioning=None).drop_columns("text"), file)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda folder: (folder / "stays.parquet").unlink(), "table stays is missing"),
        (lambda folder: (folder / "notes.parquet").rename(folder / "notes.csv"), "Spark does not read"),
        (lambda folder: shutil.copy(folder / "notes.parquet", folder / "notes_2.parquet"), "more than one notes"),
        (lambda folder: shutil.copy(folder / "diagnoses.parquet", folder / "notes.parquet"), "no column written_at"),
        (lambda folder: (folder / "notes.parquet").write_bytes(b""), "has an empty file or folder"),
        (lambda folder: split_notes(folder, "0.parquet", "late/1.parquet"), "in a subfolder"),
        (lambda folder: split_notes(folder, "0.parquet", "year=2024/1.parquet"), "in a subfolder"),
        (lambda folder: split_notes(folder, "0.parquet", "1.parquet").write_bytes(b""), "holds an empty file"),
        (lambda folder: split_notes(folder, "y=1/0.parquet", "y=2/0.parquet").write_bytes(b""), "holds an empty file"),
        (lambda folder: split_notes(folder, "0.parquet", "_delta_log/0.json"), "a Delta or Hudi table"),
        (lambda folder: drop_text(split_notes(folder, "y=1/0.parquet", "y=2/a b+.parquet")), "has no column text"),
    ],
)
def test_a_missing_table_or_column_changes_nothing(spark, changed, change, problem):
    folder, run = changed
    change(folder)
    failed = run("build")
    assert not failed.has_succeeded
    assert problem in failed.printed
    assert is_finished(spark)


def test_partitions_and_nanoseconds_are_read(spark, changed):
    folder = changed[0]
    (folder / "notes.parquet").unlink()
    for hadm_id, text in [("700001", "Slept"), ("700002", None)]:
        part = folder / f"notes/hadm_id={hadm_id}"
        part.mkdir(parents=True)
        written_at = pa.array([pd.Timestamp("2024-03-10 02:30:00.25")], pa.timestamp("ns"))
        pq.write_table(pa.table({"written_at": written_at, "text": pa.array([text], "string")}), part / "0.parquet")
    (folder / "notes/_SUCCESS").touch()
    run = spark.dbt("parts", "build", "--select", "+stg_notes", HAPI_SOURCE="hospital", HAPI_DATA=folder)
    assert run.has_succeeded, run.printed
    staged = spark.session.sql("select hadm_id, string(charted_at), note_text from parts_staging.stg_notes order by 1")
    assert staged.collect() == [
        ("700001", "2024-03-10 02:30:00.25", "Slept"),
        ("700002", "2024-03-10 02:30:00.25", None),
    ]


def test_a_partial_build_does_not_mix_folders(spark, changed):
    failed = changed[1]("build", "--select", "stg_notes+")
    assert not failed.has_succeeded
    assert "would mix them" in failed.printed
    assert is_finished(spark)


def test_a_bad_value_stops_the_build_without_note_text(spark, hospital_data, changed, tmp_path, capfd):
    """Last, as it spoils the hospital's folder and leaves its build unfinished."""
    folder, run = hospital_data, changed[1]
    (folder / "notes.parquet").unlink()
    (folder / "notes").mkdir()
    for part, written_at in enumerate(["2024-01-01 10:00", "Mrs Quince slept"]):
        row = {"hadm_id": ["700001"], "written_at": [written_at], "text": ["Mrs Quince has a bedsore"]}
        pq.write_table(pa.table(row), folder / f"notes/part-{part}.parquet")
    failed = run("build", "--select", "stg_notes+", HAPI_DATA=folder)
    assert not failed.has_succeeded
    assert 'notes/part-1.parquet: row 1, column written_at: "… … …" is not a date or time' in failed.printed
    assert "Quince" not in failed.printed + failed.logged + "".join(capfd.readouterr())
    assert not is_finished(spark)
    assert "no finished" in run("run-operation", "export_build", "--args", f"{{folder: {tmp_path}}}").printed
