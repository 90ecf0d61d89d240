"""The workbook that a reviewer fills in. It holds what the record says, and nothing that hapi made of it."""

import io
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import duckdb
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from hapi.explain.stay import Entry, read_entries
from hapi.output import SYNTHETIC_NOTICE, printable
from hapi.queries import Row, literal, rows
from hapi.review.sample import FORMAT_VERSION, Sample

INSTRUCTIONS = [
    "For each stay on the Answers sheet: did the patient acquire a pressure injury during this stay, or did one that "
    "they arrived with get worse? Agree with the other reviewers beforehand on which stages count.",
    "Choose yes, no or unsure in the yellow answer column. You may sort and filter the rows, and stop at any time. "
    "Leave the item column as it is.",
    "The Evidence sheet has each stay's charted stages, passages from notes, codes and units. Hours count from "
    "admission. It holds only what a search could find, so read the full record too, most of all where it is empty.",
    "Work alone, and do not look up what the definitions say of a stay.",
    "This workbook holds patients' records and note text. Guard it as you do the chart.",
]
# Each column's heading and width.
ANSWERS = {"item": 12, "hadm_id": 13, "answer": 10, "comment": 32, "evidence": 30, "age": 6, "sex": 6}
ANSWERS |= {"admitted": 17, "discharged": 17, "hours in hospital": 10, "died": 6, "admitted for": 36}
EVIDENCE = {"item": 12, "hadm_id": 13, "time": 21, "hours": 8, "source": 8, "entry": 110}
SOURCES = {"mention": "note", "keyword": "note"}
TO_FILL, SHADED = PatternFill("solid", fgColor="FFF6CC"), PatternFill("solid", fgColor="EEF3F6")


def workbook_bytes(connection: duckdb.DuckDBPyConnection, sample: Sample) -> bytes:
    ids = [item.hadm_id for item in sample.items]
    found = rows(connection, f"from core.stays where hadm_id in ({', '.join(map(literal, ids))})")
    stays, entries = {stay["hadm_id"]: stay for stay in found}, read_entries(connection, ids)

    book = Workbook()
    book.remove(book.worksheets[0])
    guide = _sheet(book, "Read me", {"Pressure injury review": 120})
    for text in [SYNTHETIC_NOTICE] * sample.is_synthetic + [*INSTRUCTIONS, f"Format version {FORMAT_VERSION}"]:
        _append(guide, [text])
    answers, evidence = _sheet(book, "Answers", ANSWERS), _sheet(book, "Evidence", EVIDENCE)
    evidence_row = 2
    for row, item in enumerate(sample.items, 2):
        names, records = [item.code, str(item.hadm_id)], _records(entries[item.hadm_id])
        _append(answers, [*names, None, None, _summary(records), *_facts(stays[item.hadm_id])])
        answers.cell(row, 3).fill = TO_FILL
        if records:
            answers.cell(row, 5).hyperlink = Hyperlink(ref=f"E{row}", location=f"Evidence!A{evidence_row}")
            answers.cell(row, 5).font = Font(color="17648A", underline="single")
        for record in records:
            _append(evidence, [*names, *record], SHADED if row % 2 else None, evidence_row)
            evidence_row += 1

    choices = DataValidation(type="list", formula1='"yes,no,unsure"', allow_blank=True, showErrorMessage=True)
    choices.add(f"C2:C{len(sample.items) + 1}")
    answers.add_data_validation(choices)
    for sheet in (answers, evidence):
        sheet.auto_filter.ref = sheet.dimensions
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _facts(stay: Row) -> list[Any]:
    times = [stay["admitted_at"], stay["discharged_at"]]
    hours = round((times[1] - times[0]) / timedelta(hours=1)) if all(times) else None
    shown = [time and f"{time:%Y-%m-%d %H:%M}" for time in times]
    return [stay["age"], stay["sex"], *shown, hours, "died" * stay["died_in_hospital"], stay["admitting_diagnosis"]]


def _records(entries: Sequence[Entry]) -> list[tuple[str, float | None, str, str]]:
    """A keyword is left out where a mention at the same time already quotes it."""
    quoted = [(entry.happened_at, (entry.note_text or "").lower()) for entry in entries if entry.kind == "mention"]
    records = [
        (
            entry.when,
            None if entry.hours_since_admission is None else round(entry.hours_since_admission, 2),
            SOURCES.get(entry.kind, entry.kind),
            entry.note_text or entry.finding,
        )
        for entry in entries
        if entry.kind != "keyword" or not any(at == entry.happened_at and entry.finding in text for at, text in quoted)
    ]
    return list(dict.fromkeys(records))


def _summary(records: Sequence[tuple[str, float | None, str, str]]) -> str:
    sources = [source for _, _, source, _ in records]
    counts = [f"{source}: {sources.count(source)}" for source in ("chart", "note", "code") if source in sources]
    return ", ".join(counts) or "nothing found"


def _sheet(book: Workbook, title: str, columns: dict[str, int]) -> Worksheet:
    sheet: Worksheet = book.create_sheet(title)
    _append(sheet, list(columns), SHADED, row=1)
    for column, width in enumerate(columns.values(), 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    return sheet


def _append(sheet: Worksheet, values: Sequence[Any], fill: PatternFill | None = None, row: int | None = None) -> None:
    row = row or sheet.max_row + 1
    for column, value in enumerate(values, 1):
        cell = sheet.cell(row, column, printable(value) if isinstance(value, str) else value)
        cell.alignment = Alignment(vertical="top", wrap_text=True)
        if isinstance(value, str):
            # openpyxl takes text that starts with = for a formula, and a spreadsheet would once the cell is edited.
            cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
        if fill:
            cell.fill = fill
