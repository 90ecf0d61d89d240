"""Reads nurses' reviews: a file of `hadm_id,label`, as a spreadsheet saves it."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from hapi.errors import HapiError
from hapi.settings import PathLike
from hapi.sources.reading import TableReading
from hapi.sources.tables import MEGABYTE, SourceTable

StayId = int | str

LABELS = dict.fromkeys(["1", "yes", "y", "true", "t", "case"], 1)
LABELS |= dict.fromkeys(["0", "no", "n", "false", "f", "control"], 0)
# 100001.0 and 100,001 are how a spreadsheet may show 100001. 1.00E+05 has lost digits, so it is no id.
WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,.'\s]\d{3})+|\d+)(?:[.,]0{1,2})?")
PROBLEMS_SHOWN = 10


def read_reviews(path: PathLike, stays: Collection[StayId], label_column: str = "label") -> dict[StayId, int]:
    """Each reviewed stay's label, 1 or 0. `stays` are the build's ids. A stay may be repeated with the same label."""
    path = Path(path).expanduser()
    columns = ("hadm_id", label_column)
    table = SourceTable("reviews", "reviews", columns, columns, True, MEGABYTE, ())
    reading = TableReading(path, table, ())
    known = {str(stay): stay for stay in stays}
    rows_by_label: dict[StayId, dict[int, int]] = defaultdict(dict)
    problems = []
    for row in reading.rows().read_all().to_pylist():
        stay, label = _stay(row["hadm_id"] or "", known), _label(row[label_column] or "")
        place = f"row {row['file_row']} below the header"
        if stay is None:
            problems.append(
                f"{place}: the hadm_id {_shown(row['hadm_id'])} is no stay of this build. "
                "Check the database, and that a spreadsheet has not rounded the id or dropped its leading zeros."
            )
        elif label is None:
            problems.append(
                f"{place}: the {label_column} {_shown(row[label_column])} is neither 1 nor 0. "
                "Write 1 for a hospital-acquired injury and 0 for none, or delete the row."
            )
        elif other_row := rows_by_label[stay].get(1 - label):
            problems.append(f"{place}: row {other_row} gives this stay the other label. Keep the one that was agreed.")
        else:
            rows_by_label[stay].setdefault(label, row["file_row"])
    if problems:
        raise HapiError(_listed(path, problems))
    if not rows_by_label:
        raise HapiError(f"{path}: it has no reviews below its header.")
    return {stay: label for stay, (label,) in rows_by_label.items()}


def _stay(text: str, known: dict[str, StayId]) -> StayId | None:
    # `hapi review` puts an apostrophe before an id that a spreadsheet would run as a formula.
    for spelling in (text, text.removeprefix("'")):
        if spelling in known:
            return known[spelling]
    number = WHOLE_NUMBER.fullmatch(text)
    if not number:
        return None
    digits = re.sub(r"\D", "", number[1])
    stay = known.get(digits.lstrip("0"))
    # Text ids keep their leading zeros: 007 and 7 may be different stays.
    return stay if isinstance(stay, int) else known.get(digits)


def _label(text: str) -> int | None:
    return LABELS.get(re.sub(r"(?<=\d)[.,]0+$", "", text.lower()))


def _shown(value: str | None) -> str:
    """In a shifted row the value could be a nurse's comment, so only a single word is shown."""
    if value is None:
        return "(empty)"
    return repr(value) if re.fullmatch(r"\S{1,40}", value) else f"(a text of {len(value)} characters)"


def _listed(path: Path, problems: list[str]) -> str:
    lines = [f"{path}: {problem}" for problem in problems]
    more = [f"... and {len(lines) - PROBLEMS_SHOWN} more rows."] * (len(lines) > PROBLEMS_SHOWN)
    return "\n".join(lines[:PROBLEMS_SHOWN] + more)
