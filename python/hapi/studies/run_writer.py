"""Writes a run folder, and takes a killed run up where it stopped.

with start_run("name", settings, seed, Build.of(connection), db, out) as writer:
    if not writer.run.finished_at:
        scores = writer.step("fit-1", lambda: fit(...))
        writer.finish({"metrics": ...}, {"roc": ...}, notes)
    return writer.run
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout
from matplotlib.figure import Figure

from hapi.errors import HapiError
from hapi.output import FORMULA_START
from hapi.settings import PathLike
from hapi.studies.progress import tracked
from hapi.studies.runs import FORMAT_VERSION, RECORD, SYNTHETIC_NOTICE, Build, Run, read_run, runs_folder

LOCK = ".lock"
LIBRARIES = ("hapi", "numpy", "scipy", "scikit-learn", "xgboost", "xgboost-cpu", "jax", "optax")


class RunWriter:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._work = run.folder / "work"

    def step(self, name: str, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """The step's frame, computed unless an earlier attempt at this very run finished it."""
        path = self._work / f"{name}.parquet"
        if not path.exists():
            self._work.mkdir(exist_ok=True)
            with _written_whole(path) as partial:
                compute().to_parquet(partial, index=False)
        return pd.read_parquet(path)

    def steps(
        self, computations: Mapping[str, Callable[[], pd.DataFrame]], description: str, jobs: int, shows_progress: bool
    ) -> list[pd.DataFrame]:
        """Runs independent steps in `jobs` threads, with progress, and returns their frames in order."""
        pending = [name for name in computations if not (self._work / f"{name}.parquet").exists()]
        pool = ThreadPoolExecutor(jobs)
        try:
            running = [pool.submit(self.step, name, computations[name]) for name in pending]
            for future in tracked(running, description, shows_progress and bool(running)):
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)
        return [self.step(name, compute) for name, compute in computations.items()]

    def finish(self, tables: Mapping[str, pd.DataFrame], figures: Mapping[str, Figure], notes: Sequence[str]) -> None:
        """Marks every table and figure as synthetic or not. The report shows the notes, so they hold no ids."""
        types = {name: self._write_table(name, frame) for name, frame in tables.items()}
        for name, figure in figures.items():
            if self.run.build.is_synthetic:
                figure.suptitle(SYNTHETIC_NOTICE, color="#B00020", fontsize="medium")
            figure.savefig(self.run.folder / f"{name}.png", dpi=130)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        self.run = replace(self.run, finished_at=now, notes=list(notes), tables=types, figures=list(figures))
        _write_record(self.run)
        shutil.rmtree(self._work, ignore_errors=True)

    def _write_table(self, name: str, frame: pd.DataFrame) -> dict[str, str]:
        frame = frame.assign(is_synthetic=self.run.build.is_synthetic)
        for column in frame.select_dtypes(exclude=["number", "bool", "datetime"]):
            frame[column] = frame[column].astype("string").str.replace(FORMULA_START, r"'\1", regex=True)
        frame.to_csv(self.run.folder / f"{name}.csv", index=False)
        return {str(column): str(kind) for column, kind in frame.dtypes.items()}


@contextmanager
def start_run(
    study: str, settings: Mapping[str, Any], seed: int, build: Build, db: PathLike | None, out: PathLike | None
) -> Iterator[RunWriter]:
    """`settings` must hold, as JSON values, everything but the seed and build that can change a result."""
    wanted = Run(Path(), study, seed, json.loads(json.dumps(settings)), build, _software())
    digest = hashlib.sha256(json.dumps(_identity(wanted), sort_keys=True).encode()).hexdigest()[:10]
    folder = runs_folder(db) / f"{study}-{digest}" if out is None else Path(out).expanduser()
    if folder.exists() and not (folder / RECORD).exists() and not _is_unused(folder):
        raise HapiError(f"{folder} holds something other than a run. Name a new or empty folder with --out.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / LOCK, blocking=False):
            if not (folder / RECORD).exists():
                _write_record(replace(wanted, folder=folder))
            found = read_run(folder)
            if changed := [part for part, value in _identity(found).items() if value != _identity(wanted)[part]]:
                raise HapiError(
                    f"{folder} holds a run that differs in its {' and '.join(changed)}, so its work cannot be reused. "
                    "Name another folder with --out, or delete that one."
                )
            yield RunWriter(found)
    except Timeout:
        raise HapiError(f"Another study is writing to {folder}. Wait for it to end.") from None


def _identity(run: Run) -> dict[str, Any]:
    return {part: asdict(run)[part] for part in ("study", "build", "settings", "seed", "software")}


def _is_unused(folder: Path) -> bool:
    return folder.is_dir() and {entry.name for entry in folder.iterdir()} <= {LOCK, f"{RECORD}.partial"}


def _software() -> dict[str, str]:
    versions = {name: found.version for name in LIBRARIES for found in metadata.distributions(name=name)}
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return versions | {"study_code": hashlib.sha256(code).hexdigest()[:16]}


def _write_record(run: Run) -> None:
    record = {"format_version": FORMAT_VERSION} | asdict(run)
    del record["folder"]
    with _written_whole(run.folder / RECORD) as partial:
        partial.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


@contextmanager
def _written_whole(path: Path) -> Iterator[Path]:
    partial = path.with_name(f"{path.name}.partial")
    yield partial
    partial.replace(path)
