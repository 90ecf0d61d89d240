"""Finds each table's file in the data folder."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from hapi.errors import HapiError
from hapi.sources.reading import open_file
from hapi.sources.tables import SourceTable

ENDINGS = (".csv", ".csv.gz", ".parquet")


def find_file(folder: Path, table: SourceTable) -> Path | None:
    """Returns None where an optional table has no file."""
    stem = PurePath(table.file_stem)
    parents = [folder]
    for part in stem.parent.parts:
        parents = _entries_named(parents, [part])
    found = _entries_named(parents, [stem.name + ending for ending in ENDINGS])
    if len(found) > 1:
        raise HapiError(
            f"{folder} has more than one file for {stem}: {' and '.join(path.name for path in found)}. "
            "Move all but one out of the folder."
        )
    if not found and table.is_required:
        raise HapiError(
            f"The table {stem} is missing from {folder}. Add {stem}.csv, .csv.gz or .parquet, "
            "or set HAPI_DATA to the folder that holds it."
        )
    return found[0] if found else None


def check_folder(folder: Path, tables: Iterable[SourceTable]) -> None:
    """Raises one error that lists every missing table and column. Reads only headers."""
    if not folder.is_dir():
        problem = "is a file, not a folder" if folder.exists() else "does not exist"
        raise HapiError(
            f"The data folder {folder} {problem}. Set HAPI_DATA to the folder that holds the tables, "
            "or unset it to build the synthetic sample."
        )
    problems = []
    for table in tables:
        try:
            if path := find_file(folder, table):
                open_file(path, table)
        except HapiError as error:
            problems.append(str(error))
    if problems:
        raise HapiError("\n".join(dict.fromkeys(problems)))


def _entries_named(folders: list[Path], names: list[str]) -> list[Path]:
    wanted = {name.lower() for name in names}
    try:
        entries = [entry for folder in folders if folder.is_dir() for entry in folder.iterdir()]
    except OSError as error:
        raise HapiError(f"{error.filename} cannot be listed: {error.strerror}.") from None
    return sorted(entry for entry in entries if entry.name.lower() in wanted)
