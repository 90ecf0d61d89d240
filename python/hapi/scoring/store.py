"""Keeps the worklists in a DuckDB file of their own, which a rebuild never touches."""

import shutil
import tempfile
from pathlib import Path

import duckdb
import pandas as pd
from filelock import FileLock

from hapi.database import open_read_only
from hapi.errors import HapiError
from hapi.settings import PathLike, database_path

FORMAT_VERSION = 1
TABLES = f"""
    create table scores_format as select {FORMAT_VERSION} as format_version;
    create table scores (
        study text, rank integer, subject_id text, hadm_id text, unit text, as_of timestamp, risk double,
        is_flagged boolean, reason_1 text, reason_2 text, reason_3 text, remark text, outcome text,
        is_proxy boolean, is_synthetic boolean, model_id text, build_id text, requested text, scored_at timestamp
    );
    comment on table scores is 'Every scoring by hapi score. For research: no model is validated for patient care.';
    create view worklist as
    select * from scores qualify scored_at = max(scored_at) over (partition by study) order by study, rank;
    comment on view worklist is 'The latest scoring of each study, highest risk first.';
"""


def scores_path(out: PathLike | None, db: PathLike | None) -> Path:
    return database_path(db).with_suffix(".scores.duckdb") if out is None else Path(out).expanduser()


def save(rows: pd.DataFrame, path: Path) -> Path:
    """Adds a scoring, in place of one by the same model, of the same build, for the same time.

    It changes a copy and renames that, so that neither a kill nor a BI tool that is reading can harm the file.
    """
    target = path.resolve()
    if target.suffix != ".duckdb" or not target.parent.is_dir():
        raise HapiError(f"The scores go in a .duckdb file in a folder that exists, and {path} is not one.")
    with (
        FileLock(f"{target}.lock"),
        tempfile.TemporaryDirectory(prefix=f"{target.name}.", dir=target.parent) as scratch,
    ):
        copy = Path(scratch, "copy.duckdb")
        if target.exists():
            _check_is_ours(target)
            shutil.copy(target, copy)
        with duckdb.connect(copy, config={"storage_compatibility_version": "v1.4.0"}) as connection:
            if not target.exists():
                connection.execute(TABLES)
            connection.register("given", rows)
            connection.execute(
                """
                delete from scores
                where (model_id, build_id, requested) in (select model_id, build_id, requested from given);
                insert into scores by name select *, now() at time zone 'UTC' as scored_at from given;
                checkpoint
                """
            )
        copy.replace(target)
    return path


def _check_is_ours(path: Path) -> None:
    if Path(f"{path}.wal").exists():
        raise HapiError(f"Another program has unsaved changes to {path}. Close it, or open and close the file once.")
    try:
        with open_read_only(path) as connection:
            [(version,)] = connection.sql("select format_version from scores_format").fetchall()
    except duckdb.CatalogException:
        raise HapiError(f"{path} is not a file of scores, and was not changed. Name another with --out.") from None
    except duckdb.Error as error:
        raise HapiError(f"{path} cannot be read as a file of scores, and was not changed.\n{error}") from None
    if version > FORMAT_VERSION:
        raise HapiError(f"{path} was written by a later version of hapi. Upgrade hapi, or name another with --out.")
