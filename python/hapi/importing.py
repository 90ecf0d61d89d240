"""`hapi import`: loads a build that macros/spark/export_build.sql wrote into a DuckDB file."""

import glob
import json
from pathlib import Path

import duckdb

from hapi import settings
from hapi.errors import HapiError
from hapi.publishing import replaced_whole, run_dbt
from hapi.queries import Row, identifier, literal, rows
from hapi.settings import PathLike

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "storage_compatibility_version": "v1.4.0",
    "autoinstall_known_extensions": False,
    "preserve_insertion_order": False,
}
REMEDY = "Run `dbt run-operation export_build` again, and copy its whole folder."


def import_build(folder: Path, db: PathLike | None = None) -> Path:
    """Returns the database's path. Until the import has finished, the database stays as it was."""
    if not (folder / "contents").is_dir():
        problem = "is not a folder that export_build wrote" if folder.exists() else "does not exist"
        raise HapiError(f"{folder} {problem}. Give the folder of `dbt run-operation export_build`.")
    target = settings.database_path(db).resolve()
    with replaced_whole(target) as built:
        with duckdb.connect(built, config=CONFIG) as connection:
            contents = rows(connection, f"from {_parquet(folder / 'contents')}")
            if not contents:
                raise HapiError(f"The export in {folder} did not finish. {REMEDY}")
            for table in contents:
                _load(connection, folder, table)
            [(source,)] = connection.sql("select distinct source from quality.build_info").fetchall()
        if any(table["relation"].startswith("features.") for table in contents):
            _add_table_functions(built, source)
        with duckdb.connect(built, config=CONFIG) as connection:
            # To dbt this is another source, so it replaces the whole of it and never builds on a part.
            connection.execute(
                "create schema if not exists staging; "
                f"create table staging.latest_build as select {literal(f'{source} on Spark')} as source"
            )
    return target


def _parquet(folder: Path) -> str:
    files = sorted(folder.glob("*.parquet"))
    if not files:
        raise HapiError(f"{folder} holds no Parquet file. {REMEDY}")
    # DuckDB reads a path as a pattern.
    paths = [literal(glob.escape(str(file))) for file in files]
    return f"read_parquet([{', '.join(paths)}], hive_partitioning = false)"


def _load(connection: duckdb.DuckDBPyConnection, folder: Path, table: Row) -> None:
    schema, name = map(identifier, table["relation"].split("."))
    relation, files = f"{schema}.{name}", folder / table["relation"]
    connection.execute(f"create schema if not exists {schema}")
    try:
        [(count,)] = connection.execute(f"create table {relation} as from {_parquet(files)}").fetchall()
    except (duckdb.InvalidInputException, duckdb.IOException):
        raise HapiError(f"{files} cannot be loaded: a file is damaged, or the disk is full. {REMEDY}") from None
    if count != table["row_count"]:
        raise HapiError(f"{files} holds {count:,} rows, and {table['row_count']:,} were exported. {REMEDY}")
    connection.execute(f"comment on table {relation} is {literal(table['description'])}")
    for column, description in json.loads(table["column_descriptions"]).items():
        connection.execute(f"comment on column {relation}.{identifier(column)} is {literal(description)}")


def _add_table_functions(built: Path, source: str) -> None:
    """The studies call these with times of their own, so they are made from the models and not copied."""
    selection = ["--select", "config.materialized:table_function", "--vars", "{importing: true}", "--quiet"]
    if not run_dbt(built, ["run", *selection], {"HAPI_SOURCE": source}):
        raise HapiError("The import failed for the reason above. The database was not changed.")
