"""Reads what there is to say about a stay."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import duckdb

from hapi.errors import HapiError
from hapi.queries import Row, literal, rows

LIMIT_HOURS = (24, 48, 72)
LINE = "line"


@dataclass(frozen=True)
class Entry:
    happened_at: datetime | None
    hours_since_admission: float | None
    kind: str
    finding: str
    has_time: bool = True
    wound_number: int | None = None
    stage: str | None = None
    reading: str | None = None
    note_text: str | None = None

    @property
    def when(self) -> str:
        if self.happened_at is None:
            return "no time"
        return f"{self.happened_at:%Y-%m-%d %H:%M}" if self.has_time else f"{self.happened_at:%Y-%m-%d} (no time)"

    @property
    def elapsed(self) -> str:
        return elapsed(self.hours_since_admission)

    @property
    def source(self) -> str:
        return f"wound {self.wound_number}" if self.wound_number else self.kind


@dataclass(frozen=True)
class Stay:
    facts: Row
    verdicts: list[Row]
    wounds: list[Row]
    entries: list[Entry]

    @property
    def summary(self) -> str:
        facts = self.facts
        age = "age unknown" if facts["age"] is None else f"age {facts['age']}"
        outcome = "still in hospital" if facts["discharged_at"] is None else "discharged"
        parts = [f"Patient {facts['subject_id']}", age, facts["sex"], "died" if facts["died_in_hospital"] else outcome]
        return ", ".join(filter(None, parts))

    @property
    def whole_patient_stages(self) -> str:
        admission, discharge = self.facts["admission_stage"] or "none", self.facts["discharge_stage"] or "none"
        return f"ehapi_v1 follows one stage for the whole patient: {admission} at admission, {discharge} at discharge."


def elapsed(hours: float | None) -> str:
    """With its minutes, because 24 h 01 min is after the line and 24 h is not."""
    if hours is None:
        return ""
    whole, minutes = divmod(round(abs(hours) * 60), 60)
    return f"{'-' * (hours < 0)}{whole} h {minutes:02} min"


def read_stay(connection: duckdb.DuckDBPyConnection, hadm_id: str) -> Stay:
    found = rows(
        connection,
        f"""
        select stays.*, windows.window_ends_at, admission_stage, discharge_stage, coverage.is_synthetic
        from core.stays
        join evidence.baseline_windows as windows using (hadm_id)
        join evidence.admission_stage using (hadm_id)
        join evidence.discharge_stage using (hadm_id)
        cross join core.source_coverage as coverage
        where hadm_id::text = {literal(hadm_id.strip())}
        """,
    )
    if not found:
        raise HapiError(
            f"There is no stay {hadm_id!r} in this database. Give its hadm_id, with any leading zeros; "
            "quality.case_list has those of the cases."
        )
    facts = found[0]
    this_stay = f"hadm_id = {literal(facts['hadm_id'])}"
    verdicts = rows(
        connection,
        f"""
        select definition || '_v' || version as name, labels.status, reason, reasons.meaning, evidence, onset_at,
            definitions.meaning as rule
        from labels.all_labels as labels
        left join seeds.label_reasons as reasons using (reason)
        left join seeds.definitions using (definition, version)
        where {this_stay} order by display_order, name
        """,
    )
    for verdict in verdicts:
        verdict["onset"] = elapsed(_hours(facts, verdict["onset_at"]))
    wounds = rows(connection, f"from evidence.wounds where {this_stay} order by wound_number")
    entries = read_entries(connection, [facts["hadm_id"]])[facts["hadm_id"]]
    return Stay(facts, verdicts, wounds, _with_lines(facts, entries))


def read_entries(connection: duckdb.DuckDBPyConnection, stays: list[int | str]) -> dict[int | str, list[Entry]]:
    """Each stay's record in order of time, with the codes last."""
    entries: dict[int | str, list[Entry]] = {stay: [] for stay in stays}
    for row in rows(
        connection,
        f"""
        from quality.stay_timelines where hadm_id in ({", ".join(map(literal, stays))})
        order by happened_at nulls last, kind = 'unit' desc, kind, wound_number, finding, note_text
        """,
    ):
        entries[row.pop("hadm_id")].append(Entry(**row))
    return entries


def _hours(facts: Row, moment: datetime | None) -> float | None:
    return (moment - facts["admitted_at"]) / timedelta(hours=1) if moment and facts["admitted_at"] else None


def _with_lines(facts: Row, entries: list[Entry]) -> list[Entry]:
    admitted_at, discharged_at = facts["admitted_at"], facts["discharged_at"]
    limits = {admitted_at + timedelta(hours=hours): f"{hours} h line" for hours in LIMIT_HOURS if admitted_at}
    if (ends_at := facts["window_ends_at"]) and limits.get(ends_at) != "24 h line":
        limits[ends_at] = "; ".join(filter(None, [limits.get(ends_at), "ehapi_v2's window ends (ICU arrival + 24 h)"]))

    def lines(*moments: tuple[datetime | None, str]) -> list[Entry]:
        return [Entry(moment, _hours(facts, moment), LINE, name) for moment, name in moments if moment]

    # An entry at the very time of a line is within it, so the stable sort leaves it above.
    first = lines((facts["ed_arrived_at"], "arrived in the ED"), (admitted_at, "admitted"))
    last = lines(*limits.items(), (discharged_at, "died" if facts["died_in_hospital"] else "discharged"))
    return sorted(first + entries + last, key=lambda entry: entry.happened_at or datetime.max)
