"""Finds each table's file in the data folder."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath

from hapi.errors import HapiError
from hapi.sources.columns import as_column_name
from hapi.sources.reading import open_file
from hapi.sources.tables import SourceTable, source_names, source_tables

ENDINGS = (".csv", ".csv.gz", ".parquet")
OTHER_TABLE_ENDINGS = (".xlsx", ".xls", ".ods", ".tsv", ".txt", ".zip", ".gz", ".bz2", ".xz", ".zst", ".sas7bdat")


def find_file(folder: Path, table: SourceTable) -> Path | None:
    """Returns None where an optional table has no file."""
    if not folder.is_dir():
        problem = "is a file, not a folder" if folder.exists() else "does not exist"
        raise HapiError(
            f"The data folder {folder} {problem}. Set HAPI_DATA to the folder that holds the tables, "
            "or unset it to build the synthetic sample."
        )
    stem = PurePath(table.file_stem)
    parents = [folder]
    for part in stem.parent.parts:
        parents = _entries_named(parents, [part])
    found = _entries_named(parents, [stem.name + ending for ending in ENDINGS])
    similar = _similar_files(parents, stem.name)
    # A workbook may lie beside its CSV, but notes (1).csv beside notes.csv could hold the rest of the rows.
    rivals = [path for path in similar if path.name.lower().endswith(ENDINGS)]
    if found and len(rivals) > 1:
        raise HapiError(
            f"{folder} has more than one file for {stem}: {' and '.join(path.name for path in rivals)}. "
            "Join them, or move all but one out of the folder."
        )
    # Passing over notes.xlsx as if there were no notes would give labels that look right.
    if not found and similar:
        raise HapiError(
            f"{similar[0]} cannot be read under that name. Save it as {stem.name}.csv, .csv.gz or .parquet."
        )
    if not found and table.is_required:
        raise HapiError(
            f"The table {stem} is missing from {folder}. Add {stem}.csv, .csv.gz or .parquet, "
            "or set HAPI_DATA to the folder that holds it."
        )
    return found[0] if found else None


def check_folder(folder: Path, tables: Iterable[SourceTable]) -> None:
    """Raises one error that lists every missing table and column. Reads only headers."""
    problems = []
    for table in tables:
        try:
            if path := find_file(folder, table):
                open_file(path, table)
        except HapiError as error:
            problems.append(str(error))
    if problems:
        raise HapiError("\n".join(dict.fromkeys(problems)))


def file_identity(folder: Path, table: SourceTable) -> str:
    """Changes when the table's file is another file, or has been changed."""
    try:
        path = find_file(folder, table)
    except HapiError:
        return "unusable"
    if path is None:
        return f"none in {folder.resolve()}"
    return f"{path.resolve()}, {path.stat().st_size} bytes, modified {path.stat().st_mtime_ns}"


def refuse_other_layout(folder: Path, source: str, project: Path) -> None:
    """Stops if the folder lacks this source's tables and has another's."""
    layouts = {name: source_tables(project, name).values() for name in source_names(project)}
    fitting = [name for name, tables in layouts.items() if all(_has_file(folder, t) for t in tables if t.is_required)]
    if fitting and source not in fitting:
        raise HapiError(
            f"HAPI_SOURCE is {source}, but {folder} holds the tables of {fitting[0]}. Set HAPI_SOURCE={fitting[0]}."
        )


def _has_file(folder: Path, table: SourceTable) -> bool:
    try:
        return find_file(folder, table) is not None
    except HapiError:
        return False


def _similar_files(folders: list[Path], stem: str) -> list[Path]:
    """The table's file, and such as notes.xlsx, Notes (1).csv, notes_2.csv or skin assessments.csv."""
    similar = re.compile(rf"{stem.lower().removesuffix('s')}s?_?(copy_?|part_?)?\d*_?[.(]")
    return [
        entry
        for entry in _entries(folders)
        if entry.name.lower().endswith(ENDINGS + OTHER_TABLE_ENDINGS) and similar.match(as_column_name(entry.name))
    ]


def _entries_named(folders: list[Path], names: list[str]) -> list[Path]:
    wanted = {name.lower() for name in names}
    return [entry for entry in _entries(folders) if entry.name.lower() in wanted]


def _entries(folders: list[Path]) -> list[Path]:
    try:
        return sorted(entry for folder in folders if folder.is_dir() for entry in folder.iterdir())
    except OSError as error:
        raise HapiError(f"{error.filename} cannot be listed: {error.strerror}.") from None
