"""Runs real builds in scratch folders."""

import csv
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb

PROJECT = Path(__file__).parents[2]
PARSES = {}


@dataclass
class Build:
    db: Path
    returncode: int
    output: str

    def rows(self, sql, *parameters):
        with duckdb.connect(self.db, read_only=True) as connection:
            return connection.execute(sql, parameters).fetchall()

    def value(self, sql, *parameters):
        [(value,)] = self.rows(sql, *parameters)
        return value

    def labels(self):
        return self.rows("from labels.all_labels order by hadm_id, definition, version")


def write_tables(folder, tables):
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return folder


def dbt_environment(scratch, data=None, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("HAPI_", "DBT_"))}
    own = {
        "HAPI_DB": scratch / "hapi.duckdb",
        "DBT_TARGET_PATH": scratch / "target",
        "DBT_LOG_PATH": scratch / "logs",
        **({"HAPI_DATA": data} if data else {}),
        **settings,
    }
    return inherited | {name: str(value) for name, value in own.items()}


def run_dbt(scratch, data=None, arguments=("build",), **settings):
    """Parsing takes a quarter of a small build, so dbt gets its last parse. It uses that only for an equal HAPI_DB."""
    places = {"HAPI_DB": "hapi.duckdb", "DBT_PROJECT_DIR": PROJECT, "DBT_PROFILES_DIR": PROJECT}
    parse, key = scratch / "target/partial_parse.msgpack", str([arguments, settings])
    parse.parent.mkdir(parents=True, exist_ok=True)
    if key in PARSES:
        parse.write_bytes(PARSES[key])
    done = subprocess.run(
        [Path(sys.executable).with_name("dbt"), *arguments],
        cwd=scratch,
        env=dbt_environment(scratch, data, **places, **settings),
        capture_output=True,
        text=True,
    )
    if done.returncode == 0:
        PARSES[key] = parse.read_bytes()
    return Build(scratch / "hapi.duckdb", done.returncode, done.stdout + done.stderr)


def build(scratch, data=None, arguments=("build",), **settings):
    built = run_dbt(scratch, data, arguments, **settings)
    assert built.returncode == 0, built.output
    return built
