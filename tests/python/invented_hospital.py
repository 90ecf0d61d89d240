"""Writes the invented patients (see patients/README.md) as a hospital's own extract."""

import re
from collections import defaultdict

HEADERS = {
    "stays": "hadm_id subject_id admitted_at discharged_at birth_date sex died ed_arrived_at ed_departed_at "
    "admitting_diagnosis",
    "skin_assessments": "hadm_id assessed_at stage wound_id site wound_type present_on_admission",
    "notes": "hadm_id written_at text",
    "diagnoses": "hadm_id code present_on_admission",
}
# An unknown stage stops a hospital's build, and its extract leaves out rows that were errors.
UNKNOWN_STAGES = {"Grade B": "none"}


def hospital_tables(patients):
    """Each table as a list of rows, the first of which is the header."""
    rows = defaultdict(list)
    for patient in patients:
        for table, row in _hospital_rows(patient):
            rows[table].append(row)
    return {table: [header.split(), *rows[table]] for table, header in HEADERS.items()}


def _hospital_rows(patient):
    facts, stay, admitted_at = patient.facts, patient.hadm_id, patient.admitted_at
    ed_arrived_at = patient.time(facts.get("ED arrival", "never"))
    yield (
        "stays",
        [
            stay,
            stay + 1_000_000,
            admitted_at,
            patient.time(facts.get("discharged", "240h")),
            patient.born_at and patient.born_at.date(),
            "F",
            int(facts.get("died", False)),
            ed_arrived_at,
            ed_arrived_at and admitted_at,
            facts.get("admitted for", "PNEUMONIA"),
        ],
    )

    for when, value in facts.get("chart", {}).items():
        if "error" not in when:
            wound = (re.findall(r"wound (\d+)", when) or [1])[0]
            stage = UNKNOWN_STAGES.get(value, value)
            yield "skin_assessments", [stay, patient.time(when), stage, wound, None, None, None]

    routine = {"1h routine": "Settled on the unit."} if facts.get("routine note", True) else {}
    for when, text in (routine | facts.get("notes", {})).items():
        if "error" not in when:
            written_at = patient.time(when)
            yield "notes", [stay, written_at.date() if when.startswith("day") else written_at, text]

    for code in facts.get("codes", []):
        yield "diagnoses", [stay, code, None]
