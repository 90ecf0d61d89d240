"""Writes the invented patients (see patients/README.md) as a hospital's own extract."""

from collections import defaultdict

from invented import fitting, stated

HEADERS = {
    "stays": "hadm_id subject_id admitted_at discharged_at birth_date sex died ed_arrived_at ed_departed_at "
    "admitting_diagnosis",
    "skin_assessments": "hadm_id assessed_at stage wound_id site wound_type present_on_admission",
    "notes": "hadm_id written_at text",
    "diagnoses": "hadm_id code present_on_admission",
    "unit_stays": "hadm_id unit entered_at left_at",
}
# An unknown stage stops a hospital's build, and its extract leaves out rows that were errors.
UNKNOWN_STAGES = {"Grade B": "none"}


def hospital_tables(patients):
    """Each table as a list of rows, the first of which is the header."""
    rows = defaultdict(list)
    for patient in fitting("hospital", patients):
        for table, row in _hospital_rows(patient):
            rows[table].append(row)
    return {table: [header.split(), *rows[table]] for table, header in HEADERS.items()}


def _hospital_rows(patient):
    facts, stay, admitted_at = patient.facts, patient.hadm_id, patient.admitted_at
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
            *patient.ed_times,
            facts.get("admitted for", "PNEUMONIA"),
        ],
    )

    for when, value in facts.get("chart", {}).items():
        if "error" not in when:
            wound = stated("wound", when, "1").removesuffix("none")
            stage = UNKNOWN_STAGES.get(value, value)
            described = [stated("at", when), stated("typed", when), "Y" if "POA" in when else None]
            yield "skin_assessments", [stay, patient.time(when), stage, wound, *described]

    routine = {"1h routine": "Settled on the unit."} if facts.get("routine note", True) else {}
    for when, text in (routine | facts.get("notes", {})).items():
        if "error" not in when:
            written_at = patient.time(when)
            yield "notes", [stay, written_at.date() if when.startswith("day") else written_at, text]

    for code in facts.get("codes", []):
        yield "diagnoses", [stay, *code.partition(" ")[::2]]

    for span in patient.icu_stays if "ICU stays" in facts else []:
        yield "unit_stays", [stay, "ICU", *span]
