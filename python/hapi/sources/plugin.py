"""The dbt-duckdb plugin through which plain `dbt build` checks and reads the source files."""

import os
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError

from hapi import settings
from hapi.errors import HapiError
from hapi.sources.cursor import SourceCursor
from hapi.sources.folder import check_folder, file_identity, refuse_other_layout
from hapi.sources.tables import source_tables

MOST_THREADS = 4


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        """Runs before dbt opens the database, so a stop here changes nothing."""
        flags = get_flags()
        project = Path(getattr(flags, "PROJECT_DIR", None) or ".")
        is_whole_build = getattr(flags, "WHICH", None) in ("build", "run") and not flags.SELECT
        try:
            settings.database_path()
            self._folder = settings.data_folder()
            self._tables = source_tables(project, settings.source_name())
            if is_whole_build:
                settings.check_time_settings()
                refuse_other_layout(self._folder, settings.source_name(), project)
                check_folder(self._folder, self._tables.values())
        except HapiError as error:
            raise DbtRuntimeError(f"{error}\nThe database was not changed.") from None

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        # Each thread needs its share of the memory limit.
        config.setdefault("threads", min(os.cpu_count() or 1, MOST_THREADS))
        # dbt would answer a database that cannot be opened with a long traceback.
        try:
            with duckdb.connect(creds.path, config=config) as connection:
                stored = connection.sql("select 1 from duckdb_databases() where path is not null").fetchall()
        except duckdb.IOException as error:
            raise DbtRuntimeError(
                f"The database {creds.path} cannot be opened for writing. Close the program that holds it, "
                f"or set HAPI_DB to a new file in a folder that exists.\n{error}"
            ) from None
        if not stored:
            raise DbtRuntimeError(f"{creds.path} is not a database file. Set HAPI_DB to a name such as hapi.duckdb.")

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        def identity(table_name: str) -> str:
            return file_identity(self._folder, self._tables[table_name])

        conn.create_function("file_identity", identity, side_effects=True)

    def modify_cursor(self, cursor: duckdb.DuckDBPyConnection) -> SourceCursor:
        return SourceCursor(cursor, self._folder, self._tables)
