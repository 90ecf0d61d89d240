"""Feeds a source file to the statement that selects from it.

Sources are declared as temporary tables, which exist only while their staging model runs. So compiling
the project reads no file, and no stored view depends on one.
"""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.events.logging import AdapterLogger
from dbt_common.exceptions import DbtRuntimeError

from hapi.errors import HapiError
from hapi.sources.folder import file_identity, find_file
from hapi.sources.reading import TableReading
from hapi.sources.tables import SourceTable

SOURCE_RELATION = re.compile(r'from "temp"\."main"\."(\w+)"')
PROGRESS_SECONDS = 10


class SourceCursor:
    def __init__(self, cursor: duckdb.DuckDBPyConnection, folder: Path, tables: dict[str, SourceTable]) -> None:
        self._cursor = cursor
        self._folder = folder
        self._tables = tables

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)

    def execute(self, sql: str, *bindings: object) -> duckdb.DuckDBPyConnection:
        source = SOURCE_RELATION.search(sql)
        if source is None or source[1] not in self._tables:
            return self._cursor.execute(sql, *bindings)
        try:
            return self._execute_over_file(sql, self._tables[source[1]])
        except HapiError as error:
            raise DbtRuntimeError(str(error)) from None

    def _execute_over_file(self, sql: str, table: SourceTable) -> duckdb.DuckDBPyConnection:
        path, identity = find_file(self._folder, table), file_identity(self._folder, table)
        reading = TableReading(path, table, self._item_ids(table), _progress_logger(table.file_stem))
        self._cursor.register(table.name, reading.rows())
        try:
            self._cursor.execute(sql)
        except duckdb.Error as error:
            cause = str(error).removeprefix("Invalid Input Error: ")
            raise reading.error or HapiError(f"{reading.path or table.file_stem}: {cause}") from None
        finally:
            # A DuckDB thread that is still inside the stream will end the read itself.
            with suppress(ValueError):
                reading.close()
        if "create  table" not in sql:
            return self._cursor
        # The staging model's post-hook stores this row in the transaction that stores the table.
        return self._cursor.execute(
            "create or replace temp table file_read as "
            "select ?::text as table_name, ?::text as file_name, ? as rows_read, ? as blank_rows, ? as identity",
            [table.name, path and path.name, reading.rows_read, reading.blank_rows, identity],
        )

    def _item_ids(self, table: SourceTable) -> set[int]:
        database = self._cursor.execute("select current_database()").fetchall()[0][0].replace('"', '""')
        queries = [f'select item_id from "{database}".seeds.{seed}' for seed in table.item_seeds]
        return {item_id for query in queries for (item_id,) in self._cursor.execute(query).fetchall()}


def _progress_logger(name: str) -> Callable[[float, int], None]:
    started = logged = time.monotonic()

    def log(share: float, rows: int) -> None:
        nonlocal logged
        if time.monotonic() - logged >= PROGRESS_SECONDS:
            logged = time.monotonic()
            seconds_left = (logged - started) * (1 - share) / share
            AdapterLogger("Source").info(f"{name}: {share:.0%} read, {rows:,} rows, about {seconds_left:.0f} s left")

    return log
