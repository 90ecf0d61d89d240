"""Reads run folders. run_writer.py writes them.

run.json    the format version, study, settings, seed, build, notes for the reader, and each table's columns
NAME.csv    a tidy table; `value`, `low` and `high` are an estimate and its 95% interval
NAME.png    a figure
work/       finished steps, until the run has finished
"""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd

from hapi.errors import HapiError
from hapi.output import SYNTHETIC_NOTICE as SYNTHETIC_NOTICE
from hapi.settings import PathLike, database_path

FORMAT_VERSION = 1
RECORD = "run.json"


@dataclass(frozen=True)
class Build:
    build_id: str
    source: str
    is_synthetic: bool
    started_at: str
    seeds_hash: str

    @staticmethod
    def of(connection: duckdb.DuckDBPyConnection) -> "Build":
        columns = "build_id, source, is_synthetic, started_at::text, seeds_hash"
        return Build(*connection.sql(f"select {columns} from quality.build_info limit 1").fetchall()[0])


@dataclass(frozen=True)
class Run:
    folder: Path
    study: str
    seed: int
    settings: dict[str, Any]
    build: Build
    software: dict[str, str]
    finished_at: str | None = None
    notes: list[str] = field(default_factory=list)
    # Each table's columns, with their pandas types.
    tables: dict[str, dict[str, str]] = field(default_factory=dict)
    figures: list[str] = field(default_factory=list)

    def table(self, name: str) -> pd.DataFrame:
        if name not in self.tables:
            raise HapiError(f"The run in {self.folder} has no table {name}. It has: {', '.join(self.tables)}.")
        types = self.tables[name]
        times = [column for column, kind in types.items() if kind.startswith("datetime")]
        path = self.folder / f"{name}.csv"
        try:
            frame = pd.read_csv(
                path,
                usecols=list(types),
                dtype={column: kind for column, kind in types.items() if column not in times},
                parse_dates=times,
                keep_default_na=False,
                na_values=[""],
            )
        except (OSError, ValueError):
            raise HapiError(f"{path} is missing or was changed. Delete its folder and run the study again.") from None
        for column in (column for column, kind in types.items() if kind == "string"):
            frame[column] = frame[column].str.removeprefix("'")
        return frame


def runs_folder(db: PathLike | None = None) -> Path:
    """Where runs go unless the user names a folder: beside the database."""
    return database_path(db).parent / "runs"


def read_run(folder: PathLike) -> Run:
    path = Path(folder).expanduser() / RECORD
    try:
        record = json.loads(path.read_bytes())
        if record.pop("format_version") > FORMAT_VERSION:
            raise HapiError(f"{folder} was written by a later version of hapi. Upgrade hapi to read it.")
        return Run(folder=path.parent.absolute(), **record | {"build": Build(**record["build"])})
    except (FileNotFoundError, NotADirectoryError):
        raise HapiError(f"{folder} is not a run folder: it has no {RECORD}.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise HapiError(f"{path} is damaged. Delete its folder and run the study again.") from None


def finished_runs(build: Build, db: PathLike | None = None) -> list[Run]:
    """This build's finished runs in the default place, oldest first."""
    runs = [read_run(record.parent) for record in runs_folder(db).glob(f"*/{RECORD}")]
    return sorted((run for run in runs if run.finished_at and run.build == build), key=lambda run: str(run.finished_at))
