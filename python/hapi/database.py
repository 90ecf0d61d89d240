"""Opens a built database. Every command that reads one comes through here."""

from pathlib import Path

import duckdb

from hapi.errors import HapiError
from hapi.settings import PathLike, database_path


def connect(db: PathLike | None = None, *, needs_features: bool = False) -> duckdb.DuckDBPyConnection:
    """A read-only connection. Refuses a database whose last build failed, was killed or is partial."""
    path = database_path(db)
    if not path.is_file():
        raise HapiError(f"There is no database at {path}. Run `hapi build`, or name another with --db.")
    try:
        connection = open_read_only(path)
    except duckdb.Error as error:
        raise HapiError(f"{path} cannot be opened. Is a build or another program writing to it?\n{error}") from None
    try:
        is_finished = connection.sql("select bool_and(is_finished) from quality.build_info").fetchall()[0][0]
    except duckdb.Error:
        is_finished = False
    if not is_finished:
        connection.close()
        raise HapiError(f"{path} holds no finished build, so its labels cannot be trusted. Run `hapi build`.")
    if needs_features and not connection.sql("from duckdb_schemas() where schema_name = 'features'").fetchall():
        connection.close()
        raise HapiError(f"{path} holds no features. Export the Spark build without report_only, and import that.")
    return connection


def open_read_only(path: Path) -> duckdb.DuckDBPyConnection:
    # Attached rather than opened: DuckDB would hand back a file that this process opened before a rebuild.
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": ""})
    quoted = str(path.absolute()).replace("'", "''")
    connection.execute(f"attach '{quoted}' as hapi (read_only, type duckdb); use hapi")
    return connection
