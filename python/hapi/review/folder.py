"""The review folder. Nothing in it is ever replaced."""

import csv
import io
import re
import tempfile
from collections.abc import Sequence
from itertools import count, permutations
from pathlib import Path

from hapi.errors import HapiError
from hapi.output import as_cell
from hapi.review.answers import ENDINGS, Answers, read_answers
from hapi.review.sample import FORMAT_VERSION, WORKBOOKS, Sample, write_sample


def write_review(folder: Path, sample: Sample, workbook: bytes, reviewers: Sequence[str]) -> None:
    if odd := [name for name in reviewers if not re.fullmatch(r"\w[\w .'-]{0,59}", name)]:
        raise HapiError(f"{odd[0]!r} cannot name a workbook. Use letters, digits, spaces and hyphens.")
    for name, other in permutations(reviewers, 2):
        if _is_named_after(name, other):
            raise HapiError(f"{name!r} would pass for a copy of {other!r}. Give each reviewer a name of their own.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise HapiError(f"{folder} is in use, and may hold answers. Name a new folder with --out.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        workbooks = Path(name) / WORKBOOKS
        workbooks.mkdir()
        for reviewer in reviewers:
            (workbooks / f"{reviewer}.xlsx").write_bytes(workbook)
        workbooks.rename(folder / WORKBOOKS)
    write_sample(sample, folder)


def read_reviewers(folder: Path, sample: Sample, named: Sequence[Path]) -> dict[str, Answers]:
    """Each reviewer's answers, under the name of their file. An untouched workbook is no reviewer."""
    # The others are the lock files that Excel and LibreOffice keep beside an open workbook.
    paths = named or sorted(path for path in (folder / WORKBOOKS).iterdir() if not path.name.startswith(("~$", ".")))
    filled: dict[Path, Answers] = {}
    for path in paths:
        if path.suffix.lower() not in ENDINGS or not path.is_file():
            raise HapiError(f"{path} is missing or is no workbook. Save it as .xlsx, .ods or .csv, or move it away.")
        if answers := read_answers(path, sample):
            filled[path] = answers
    for original in paths:
        if len(copies := [str(path) for path in filled if _is_named_after(path.stem, original.stem)]) > 1:
            raise HapiError(
                f"{' and '.join(copies)} hold answers, and seem to be one reviewer's, who would count twice. "
                "Keep the latest, or name each file after its own reviewer."
            )
    if not filled:
        raise HapiError(f"No workbook has a yes or no yet. Save the filled ones in {folder / WORKBOOKS}.")
    return {path.stem: answers for path, answers in filled.items()}


def _is_named_after(name: str, other: str) -> bool:
    """As "Ann (2)", "Copy of Ann" and "ann_final" are after "Ann", and "Anna" is not."""
    words, others = (" ".join(re.findall(r"[^\W_]+", each.casefold())) for each in (name, other))
    return f" {others} " in f" {words} "


def write_table(
    folder: Path, name: str, header: Sequence[str], rows: Sequence[Sequence[object]], sample: Sample
) -> Path:
    """Writes NAME.csv or, if that holds something else, NAME-2.csv and so on."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*header, "is_synthetic", "format_version"])
    for row in rows:
        cells = [as_cell(cell) if isinstance(cell, str) else cell for cell in row]
        writer.writerow([*cells, sample.is_synthetic, FORMAT_VERSION])
    content = text.getvalue().encode()
    paths = (folder / (f"{name}.csv" if number == 1 else f"{name}-{number}.csv") for number in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
    if not path.exists():
        with path.open("xb") as file:
            file.write(content)
    return path
