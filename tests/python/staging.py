"""Runs a built staging model's own SQL again on another file, which is far quicker than starting dbt."""

import shutil

import duckdb
from building import PROJECT, write_tables

from hapi.sources.cursor import SourceCursor
from hapi.sources.tables import source_tables

TABLES = source_tables(PROJECT, "hospital")


class HospitalStaging:
    def __init__(self, built, scratch):
        self._models = built.db.parent / "target/run/hapi/models/staging/hospital"
        self._folder = scratch / "data"
        self._connection = duckdb.connect(shutil.copy(built.db, scratch))

    def stage(self, table, rows):
        """Stages the rows, given as dicts, and returns the staged ones in the same form."""
        header = list(dict.fromkeys([*TABLES[table].required_columns, *(name for row in rows for name in row)]))
        write_tables(self._folder, {table: [header, *([row.get(name) for name in header] for row in rows)]})
        sql = (self._models / f"stg_{table}.sql").read_text(encoding="utf-8")
        self._connection.execute(f"drop table if exists staging.stg_{table}__dbt_tmp")
        SourceCursor(self._connection, self._folder, TABLES).execute(sql)
        return self._connection.sql(f"from staging.stg_{table}__dbt_tmp").to_arrow_table().to_pylist()

    def list_stays(self, hadm_ids):
        self._connection.execute("create or replace table staging.stg_stays as select unnest(?) as hadm_id", [hadm_ids])
