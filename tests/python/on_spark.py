"""Runs dbt on one local Spark session, as starting Java for each build would take most of the time."""

import io
import os
from contextlib import redirect_stdout
from dataclasses import dataclass
from unittest import mock

import pyarrow as pa
import yaml
from building import PROJECT, Build, dbt_environment
from dbt.cli.main import dbtRunner
from dbt_common.exceptions import DbtRuntimeError
from jinja2 import Template
from staging import TABLES

from hapi.cli import main

# For speed on a few thousand rows. Every setting that decides a result comes from profiles.yml.
QUICK = {
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.shuffle.partitions": "3",
    "spark.sql.codegen.wholeStage": "false",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=400m",
}


class Spark:
    def __init__(self, scratch):
        from pyspark.sql import SparkSession

        self.scratch = scratch
        profile = yaml.safe_load((PROJECT / "profiles.yml").read_bytes())["hapi"]["outputs"]["spark"]
        settings = {
            name: Template(value).render(env_var=lambda _, default: default)
            for name, value in profile["server_side_parameters"].items()
        }
        settings |= QUICK | {"spark.sql.warehouse.dir": str(scratch / "warehouse")}
        # A zone with daylight saving, which must move no time.
        with mock.patch.dict(os.environ, TZ="America/New_York"):
            self.session = SparkSession.builder.config(map=settings).getOrCreate()

    def dbt(self, schema, *arguments, **settings):
        """Returns whether dbt succeeded, and all that it printed and logged."""
        folder = self.scratch / schema
        log = folder / "logs/dbt.log"
        logged = log.stat().st_size if log.exists() else 0
        environment = dbt_environment(folder, HAPI_SPARK_SCHEMA=schema, **settings)
        places = ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT), "--log-file-max-bytes", "1000000000"]
        with mock.patch.dict(os.environ, environment, clear=True), redirect_stdout(io.StringIO()) as printed:
            result = dbtRunner().invoke([*arguments, "--target", "spark", *places])
        return Run(result.success, printed.getvalue(), log.read_bytes()[logged:].decode())

    def build(self, schema, **settings):
        """Builds, and brings the result to DuckDB in the documented way."""
        export, db = self.scratch / schema / "it's [an] export", self.scratch / schema / "imported.duckdb"
        for arguments in (
            ["build"],
            ["run-operation", "export_build", "--args", yaml.safe_dump({"folder": str(export)})],
        ):
            run = self.dbt(schema, *arguments, **settings)
            assert run.has_succeeded, run.printed
        assert main(["import", str(export), "--db", str(db)]) == 0
        return Build(db, 0, run.printed)

    def table(self, sql):
        return self.session.sql(sql).toArrow()


@dataclass
class Run:
    has_succeeded: bool
    printed: str
    logged: str


class SparkStaging:
    """staging.HospitalStaging for Spark: runs a built staging model's SQL again on other rows."""

    def __init__(self, spark, schema):
        self._session = spark.session
        self._models = spark.scratch / schema / "target/compiled/hapi/models/staging/hospital"
        self._stays = f"{schema}_staging.stg_stays"
        self.list_stays(["x"])

    def stage(self, table, rows):
        places = range(1, len(rows) + 1)
        columns = {name: pa.array([row.get(name) or None for row in rows], "string") for name in TABLES[table].columns}
        columns |= {"file_row": places, "file_place": [f"{table}.csv: row {n} below the header" for n in places]}
        self._session.createDataFrame(pa.table(columns)).createOrReplaceGlobalTempView(table)
        sql = (self._models / f"stg_{table}.sql").read_text(encoding="utf-8").replace(self._stays, "listed_stays")
        try:
            return [row.asDict() for row in self._session.sql(sql).collect()]
        except Exception as error:
            raise DbtRuntimeError(str(error)) from None

    def list_stays(self, hadm_ids):
        self._session.createDataFrame(pa.table({"hadm_id": hadm_ids})).createOrReplaceTempView("listed_stays")
