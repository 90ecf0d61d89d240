"""`hapi build` replaces the database only with a finished one. Every test uses real processes."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from building import PROJECT, Build, dbt_environment

from hapi import database
from hapi.cli import main
from hapi.errors import HapiError

PROGRAMS = Path(sys.executable).parent


@pytest.fixture
def db(sample_build, tmp_path):
    return Path(shutil.copy(sample_build.db, tmp_path))


def start(db, *command):
    return subprocess.Popen(
        [PROGRAMS / command[0], *command[1:]],
        cwd=PROJECT,
        env=dbt_environment(db.parent),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def kill_at(process, words):
    with process:
        assert any(words in line for line in process.stdout)
        os.killpg(process.pid, signal.SIGKILL)


def assert_fails(process, words):
    output = process.communicate()[0]
    assert process.returncode == 1
    assert words in output
    assert "Traceback" not in output


def test_a_kill_leaves_the_database_whole_and_the_next_build_succeeds_under_a_reader(db, sample_build):
    kill_at(start(db, "hapi", "build"), "OK created sql table model staging")
    assert db.read_bytes() == sample_build.db.read_bytes()

    db.chmod(0o600)
    db.with_name(f"{db.name}.wal").write_bytes(b"")
    with duckdb.connect(db, read_only=True) as bi_tool:
        rebuild = start(db, "hapi", "build", "--source", "hospital", "--data", "docs/templates")
        output = rebuild.communicate()[0]
        assert rebuild.returncode == 0, output
        assert bi_tool.sql("select count(*) from labels.ehapi_v1").fetchall() == [(300,)]
        with database.connect(db) as rebuilt:
            assert rebuilt.sql("select hadm_id, status from labels.ehapi_v1 order by 1").fetchall() == [
                ("0001", "case"),
                ("0002", "control"),
                ("0003", "control"),
                ("0004", "excluded"),
            ]
    assert {path.name for path in db.parent.iterdir()} <= {db.name, f"{db.name}.lock"}
    assert db.stat().st_mode & 0o777 == 0o600


def test_a_failed_write_leaves_the_database_whole(db, sample_build):
    on_a_full_disk = ["/bin/sh", "-c", 'ulimit -f 8000 && exec "$0" build', PROGRAMS / "hapi"]
    assert_fails(start(db, *on_a_full_disk), "was not changed")
    assert db.read_bytes() == sample_build.db.read_bytes()


def test_a_bad_file_leaves_the_database_whole(db, sample_build, tmp_path):
    folder = shutil.copytree(PROJECT / "sample", tmp_path / "data")
    chart = bytearray((folder / "CHARTEVENTS.csv.gz").read_bytes())
    chart[-6] ^= 1
    (folder / "CHARTEVENTS.csv.gz").write_bytes(chart)
    assert_fails(start(db, "hapi", "build", "--data", folder), "CHARTEVENTS.csv.gz: it is cut short, corrupt")
    assert db.read_bytes() == sample_build.db.read_bytes()


def test_a_killed_dbt_build_says_so_and_is_refused(db):
    kill_at(start(db, "dbt", "build"), "OK created sql table model staging")
    assert Build(db, 1, "").value("select is_finished from quality.build_info") is False
    with pytest.raises(HapiError, match="holds no finished build"):
        database.connect(db)


@pytest.mark.parametrize("is_database", [False, True])
def test_a_file_that_hapi_did_not_build_is_not_replaced(tmp_path, capsys, is_database):
    path = tmp_path / "mine.duckdb"
    if is_database:
        with duckdb.connect(path) as connection:
            connection.execute("create table mine as select 1")
    else:
        path.write_text("my own work")
    before = path.read_bytes()
    assert main(["build", "--db", str(path)]) == 1
    assert "not a database that hapi built" in capsys.readouterr().err
    assert path.read_bytes() == before
