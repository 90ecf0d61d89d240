"""Writes an export folder, in the place of an earlier export if there is one."""

import json
import tempfile
from pathlib import Path

import duckdb

from hapi.errors import HapiError
from hapi.export import meds, views
from hapi.output import replace_file
from hapi.queries import rows

FORMAT_VERSION = 1
RECORD = "export.json"
LATEST_PREDICTION_HOURS = 8760
SCRATCH = ".exporting-"


def export(
    connection: duckdb.DuckDBPyConnection, folder: Path, ending: str, has_note_text: bool, predict_at_hours: int
) -> int:
    """Returns how many views were written."""
    if predict_at_hours > LATEST_PREDICTION_HOURS:
        raise HapiError(f"--predict-at-hours counts from admission, and is at most {LATEST_PREDICTION_HOURS} (a year).")
    earlier = _earlier_files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=folder) as name:
        scratch = Path(name)
        public = views.public_columns(connection, has_note_text)
        try:
            for view, columns in public.items():
                views.write_view(connection, view, columns, scratch / f"{view}.{ending}")
            meds.write_labels(connection, scratch / "meds", predict_at_hours)
        except duckdb.IOException as error:
            raise HapiError(f"{folder} cannot be written, and was not changed: {error}") from None
        views.write_dictionary(public, scratch / "dictionary.csv")

        files = _files_in(scratch)
        if theirs := sorted(file for file in files - earlier if (folder / file).exists()):
            raise HapiError(f"{folder / theirs[0]} is not from an export. Move it away, or name another folder.")
        [build] = rows(connection, "select build_id, source, is_synthetic from quality.build_info limit 1")
        settings = {"has_note_text": has_note_text, "predict_at_hours": predict_at_hours, "files": sorted(files)}
        record = json.dumps({"format_version": FORMAT_VERSION} | build | settings, indent=2)
        (scratch / RECORD).write_text(record + "\n", encoding="utf-8")

        # What is left of an earlier export would pass for this one's, and could hold note text.
        for file in earlier - files:
            (folder / file).unlink()
        for file in [RECORD, *files]:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            replace_file(scratch / file, folder / file)
    return len(public)


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _earlier_files(folder: Path) -> set[str]:
    if not (folder / RECORD).exists():
        return set()
    try:
        return set(json.loads((folder / RECORD).read_bytes())["files"]) & _files_in(folder)
    except (ValueError, KeyError, TypeError):
        raise HapiError(f"{folder / RECORD} is not the record of an export. Name another folder with --out.") from None
