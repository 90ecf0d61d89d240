"""Take a folder safely, and make its files appear only when all of them are whole."""

import csv
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from hapi.synth.settings import Settings
from hapi.synth.streams import is_synthetic_gzip

MARKER = "SYNTHETIC.csv"
GENERATOR = "hapi synth"
TRUTH_FILES = ("truth/stays.csv", "truth/wounds.csv")
UNFINISHED = "unfinished-synth-"


@contextmanager
def publishing(
    folder: Path, tables: Sequence[str], known_tables: Sequence[str], settings: Settings
) -> Iterator[dict[str, Path]]:
    """Yield a scratch path for each table and truth file, and move them all into place on success.

    Earlier output, in any layout's `known_tables`, is removed. A layout's first table must be one that every
    reader needs. It goes first and comes back last, so a run that is killed at any point leaves a folder that
    is marked synthetic and cannot be built.
    """
    names = [*tables, *TRUTH_FILES]
    earlier_names = [*known_tables, *TRUTH_FILES]
    _refuse_foreign_files(folder, earlier_names)
    folder.mkdir(parents=True, exist_ok=True)
    for name in earlier_names:
        (folder / name).unlink(missing_ok=True)
    for leftover in folder.glob(f"{UNFINISHED}*"):
        shutil.rmtree(leftover)

    # Each run has its own scratch folder: if a second run starts, this one fails instead of mixing with it.
    scratch = Path(tempfile.mkdtemp(prefix=UNFINISHED, dir=folder))
    try:
        _write_marker(scratch / _part(MARKER), settings)
        (scratch / _part(MARKER)).replace(folder / MARKER)
        yield {name: scratch / _part(name) for name in names}
        if not scratch.exists():
            raise FileExistsError(f"another run took over {folder} while this one was writing")
        (folder / "truth").mkdir(exist_ok=True)
        for name in reversed(names):
            (scratch / _part(name)).replace(folder / name)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _part(name: str) -> str:
    return name.replace("/", "-").split(".")[0] + ".part"


def _write_marker(path: Path, settings: Settings) -> None:
    row = {
        "generator": GENERATOR,
        "seed": settings.seed,
        "stays": settings.stays,
        "enrichment": settings.prevalence.declaration,
        "prevalence": settings.prevalence.name,
        "volume": settings.volume.name,
    }
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([row.keys(), row.values()])


def _refuse_foreign_files(folder: Path, names: Sequence[str]) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a new or empty folder.")
    for path in _walk(folder):
        if not _is_ours(folder, path, names):
            raise FileExistsError(
                f"{folder} holds {path.relative_to(folder)}, which this command did not write."
                " Nothing was changed. Name a new or empty folder."
            )


def _walk(folder: Path) -> Iterator[Path]:
    """Lazily, and unlike a glob it does not pass over a folder that it cannot read."""
    for path in sorted(folder.iterdir()):
        yield path
        if path.is_dir():
            yield from _walk(path)


def _is_ours(folder: Path, path: Path, names: Sequence[str]) -> bool:
    """A name is no proof: real tables may have been copied over synthetic ones."""
    name = path.relative_to(folder).as_posix()
    if path.is_symlink():
        return False
    if path.is_dir():
        return name == "truth" or name.startswith(UNFINISHED)
    if name.startswith(UNFINISHED):
        return path.parent != folder and path.name in map(_part, [MARKER, *names])
    if name == MARKER:
        return f"\n{GENERATOR},".encode() in _opening(path)
    if name in TRUTH_FILES:
        return (folder / MARKER).exists() and _opening(path).startswith(b'"hadm_id","subject_id",')
    return name in names and is_synthetic_gzip(_opening(path))


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(512)
