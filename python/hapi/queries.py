"""Rows as plain dictionaries, for commands that must start faster than pandas loads."""

from typing import Any

import duckdb

Row = dict[str, Any]


def rows(connection: duckdb.DuckDBPyConnection, sql: str) -> list[Row]:
    found = connection.sql(sql)
    return [dict(zip(found.columns, row, strict=True)) for row in found.fetchall()]


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: str | int) -> str:
    """A value as SQL. Binding it as a parameter would make DuckDB import pandas."""
    return str(value) if isinstance(value, int) else "'" + value.replace("'", "''") + "'"
