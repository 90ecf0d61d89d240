"""`hapi build`: runs dbt into a scratch file and renames that over the database."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from hapi import database, settings
from hapi.errors import HapiError
from hapi.output import replace_file
from hapi.settings import PathLike


def build(data: PathLike | None = None, source: str | None = None, db: PathLike | None = None) -> Path:
    """Builds every view from the source files and returns the database's path.

    Arguments that are left out come from HAPI_DATA, HAPI_SOURCE and HAPI_DB. Until the build has finished,
    the database stays as it was.
    """
    target = settings.database_path(db).resolve()
    inputs = {"HAPI_DATA": str(settings.data_folder(data).absolute()), "HAPI_SOURCE": settings.source_name(source)}
    with replaced_whole(target) as built:
        if not run_dbt(built, ["build"], inputs):
            raise HapiError(f"The build failed for the reason above. {target} was not changed.")
    return target


@contextmanager
def replaced_whole(target: Path) -> Iterator[Path]:
    """Gives the path of a new database, which becomes the target only if it holds a finished build."""
    _refuse_to_replace_other_files(target)
    with _scratch_folder(target) as scratch:
        built = scratch / "hapi.duckdb"
        yield built
        database.connect(built).close()
        _publish(built, target)


def _refuse_to_replace_other_files(target: Path) -> None:
    if not target.parent.is_dir():
        raise HapiError(f"The folder {target.parent} does not exist. Create it, or name another database.")
    if not target.exists():
        return
    try:
        with database.open_read_only(target) as connection:
            tables = connection.sql("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
        is_ours = not tables or ("staging.latest_build",) in tables
    except duckdb.Error as error:
        # A BI tool may hold the database for writing, which keeps everyone else from looking inside.
        is_ours = "lock" in str(error).replace(str(target), "")
    if not is_ours:
        raise HapiError(f"{target} is not a database that hapi built. Move it away, or name another with --db.")


@contextmanager
def _scratch_folder(target: Path) -> Iterator[Path]:
    """A new folder on the database's own file system, where a rename is atomic."""
    builds = target.with_name(f"{target.name}.building")
    try:
        with FileLock(target.with_name(f"{target.name}.lock"), blocking=False):
            shutil.rmtree(builds, ignore_errors=True)
            builds.mkdir(exist_ok=True)
            try:
                # A name of its own, because the dbt of a killed build may still be writing.
                yield Path(tempfile.mkdtemp(dir=builds))
            finally:
                shutil.rmtree(builds, ignore_errors=True)
    except Timeout:
        raise HapiError(f"Another build of {target} is running. Wait for it to end.") from None


def run_dbt(built: Path, arguments: list[str], inputs: dict[str, str]) -> bool:
    # In this process dbt would keep the database locked. DBT_ settings are meant for the user's own projects.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    project, scratch = settings.project_folder(), built.parent
    folders = ["--project-dir", project, "--profiles-dir", project, "--target-path", scratch, "--log-path", scratch]
    dbt = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli()"]
    quiet_files = ["--log-level-file", "none", "--no-write-json", "--no-partial-parse"]
    command = [*dbt, *arguments, *map(str, folders), *quiet_files]
    environment = inherited | inputs | {"HAPI_DB": str(built)}
    return subprocess.run(command, env=environment, cwd=project, check=False).returncode == 0


def _publish(built: Path, target: Path) -> None:
    with duckdb.connect(built) as connection:
        connection.execute("checkpoint")
    # DuckDB would replay an earlier database's log onto the new one.
    target.with_name(f"{target.name}.wal").unlink(missing_ok=True)
    replace_file(built, target)
