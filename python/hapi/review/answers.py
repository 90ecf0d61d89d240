"""Reads a reviewer's answers from a workbook, or from its Answers sheet saved as CSV."""

from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from hapi.errors import HapiError
from hapi.review.sample import Sample
from hapi.reviews import LABELS
from hapi.sources.columns import as_column_name
from hapi.sources.reading import TableReading
from hapi.sources.tables import MEGABYTE, SourceTable

ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv")
COLUMNS = ("item", "hadm_id", "answer")
NO_ANSWER = {"", "unsure", "not sure", "unknown", "?", "n/a", "-"}

# By item code: 1 for an injury and 0 for none.
Answers = dict[str, int]


def read_answers(path: Path, sample: Sample) -> Answers:
    stays = {item.code: str(item.hadm_id) for item in sample.items}
    answers: Answers = {}
    problems = []
    for place, (code, stay, answer) in _csv_rows(path) if path.suffix.lower() == ".csv" else _workbook_rows(path):
        code, answer = code.upper(), answer.lower().rstrip(".")
        label = LABELS.get(answer)
        if answer in NO_ANSWER:
            continue
        if code not in stays:
            problems.append(f"{place}: its item is not in this sample. Is the file from another review?")
        elif stay != stays[code] and stay in stays.values():
            problems.append(f"{place}: item {code} has another stay's hadm_id. Was one column sorted alone?")
        elif label is None:
            problems.append(f"{place}: the answer for {code} is not yes, no or unsure. Put remarks under comment.")
        elif answers.setdefault(code, label) != label:
            problems.append(f"{place}: {code} is answered twice, and differently. Keep one answer.")
    if problems:
        more = f"\nRows with problems: {len(problems)}." * (len(problems) > 1)
        raise HapiError(f"{path}: {problems[0]}{more}")
    return answers


def _csv_rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    table = SourceTable("answers", "answers", COLUMNS, ("item", "answer"), True, MEGABYTE, ())
    for row in TableReading(path, table, ()).rows().read_all().to_pylist():
        yield f"row {row['file_row']} below the header", [_text(row[column]) for column in COLUMNS]


def _workbook_rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    try:
        with CalamineWorkbook.from_path(path) as book:
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in book.sheet_names
            }
    except CalamineError:
        raise HapiError(f"{path} is damaged, has a password or is no workbook. Save it again as .xlsx.") from None
    has_header = False
    for name, rows in sheets.items():
        header: list[str] = []
        for number, row in enumerate(rows, 1):
            cells = [_text(cell) for cell in row]
            if {"item", "answer"} <= set(names := [as_column_name(cell) for cell in cells]):
                if names.count("answer") > 1:
                    raise HapiError(f"{path}: the sheet {name} has two answer columns. Give each reviewer a workbook.")
                header, has_header = names, True
            elif header:
                named = dict(zip(header, cells, strict=True))
                yield f"sheet {name}, row {number}", [named.get(column, "") for column in COLUMNS]
    if not has_header:
        raise HapiError(f"{path}: no sheet has the headings item and answer. Put them back above their columns.")


def _text(cell: object) -> str:
    return "" if cell is None else " ".join(str(cell).split()).removesuffix(".0")
