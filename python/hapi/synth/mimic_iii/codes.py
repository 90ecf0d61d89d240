"""DIAGNOSES_ICD, PROCEDURES_ICD and CPTEVENTS: what coders bill after discharge."""

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import DAY, Array, chance, midnight, pick_one
from hapi.synth.frames import only, timestamps
from hapi.synth.mimic_iii.record import Record
from hapi.synth.patients.wounds import Wound

PRINCIPAL_DIAGNOSES = {
    "sepsis": "0389", "pneumonia": "486", "infarction": "41071", "heart_failure": "4280", "bypass": "41401",
    "bleed": "5789", "stroke": "431", "trauma": "80501", "bowel": "56081", "liver": "5715",
    "ketoacidosis": "25013", "newborn": "V3000",
}  # fmt: skip
CHRONIC_DIAGNOSES = {
    "hypertension": "4019", "diabetes": "25000", "fibrillation": "42731", "kidney_disease": "5859",
    "lung_disease": "496", "vascular_disease": "4439", "dementia": "29420", "paralysis": "3441",
}  # fmt: skip
INCIDENTAL_DIAGNOSES = (
    "2724", "5990", "2859", "53081", "2449", "311", "2762", "3051", "V5861", "2761", "2875",
)  # fmt: skip
MALNUTRITION_CODES: dict[str, dict[str, float]] = {
    "severe": {"262": 5, "261": 3, "2630": 1, "2639": 0.5},
    "moderate": {"2630": 8, "262": 1, "2639": 1},
    "none": {"2631": 1, "2639": 1, "2630": 2},
}
SITE_CODES = {
    "elbow": "70701", "back": "70702", "coccyx": "70703", "sacrum": "70703", "hip": "70704",
    "buttock": "70705", "ankle": "70706", "heel": "70707",
}  # fmt: skip
STAGE_CODES = {"1": "70721", "2": "70722", "3": "70723", "4": "70724", "unstageable": "70725", "dti": "70725"}
LEG_ULCER_CODES = {"shin": "70712", "ankle": "70713", "foot": "70715"}
MAIN_PROCEDURES = {
    "bypass": "3615", "bowel": "4562", "trauma": "7935", "infarction": "8856", "bleed": "4513",
    "liver": "5491", "newborn": "9955",
}  # fmt: skip
DEBRIDEMENT_CODES = {"8622": 5.0, "8628": 4.0, "8345": 0.5, "8674": 0.5}
VISITS = "Evaluation and management"
CPT_SECTIONS = {
    "99291": (VISITS, "Critical care services"),
    "99232": (VISITS, "Hospital inpatient services"),
    "94003": ("Medicine", "Pulmonary"),
    "11042": ("Surgery", "Integumentary system"),
    "11043": ("Surgery", "Integumentary system"),
    "97597": ("Medicine", "Physical medicine and rehabilitation"),
}


def diagnoses(rng: Generator, record: Record) -> pl.DataFrame:
    cohort, coded_share = record.cohort, record.settings.prevalence.coded_share
    count, is_newborn = len(cohort), cohort.people.is_newborn
    codes = [[PRINCIPAL_DIAGNOSES[condition]] for condition in cohort.stays.condition]
    worst_kidneys = np.maximum.reduceat(cohort.days.states["kidney_failure"], cohort.days.first_row)
    applies = {code: cohort.people.illnesses[name] for name, code in CHRONIC_DIAGNOSES.items()}
    applies |= {code: chance(rng, 0.3, count) & ~is_newborn for code in INCIDENTAL_DIAGNOSES}
    applies |= {
        "51881": cohort.days_on("ventilator") > 1,
        "78552": (cohort.days_on("vasopressor") > 0) & (cohort.stays.condition == "sepsis"),
        "5849": worst_kidneys > 1.3,
        "V053": is_newborn,
        "V290": is_newborn,
        "70700": chance(rng, 0.003, count) & ~is_newborn,  # copied from an old problem list
    }
    _add(rng, codes, applies)
    for stay, grade in enumerate(cohort.stays.malnutrition):
        is_borderline = cohort.stays.undernutrition[stay] > 0
        if rng.random() < (coded_share if grade != "none" else 0.1 * coded_share * is_borderline):
            codes[stay].append(pick_one(rng, MALNUTRITION_CODES[grade]))
        for wound in cohort.wounds.get(stay, []):
            codes[stay] += _wound_codes(rng, wound, coded_share, bool(record.is_metavision[stay]))
    return _sequenced(record, codes)


def procedures(rng: Generator, record: Record) -> pl.DataFrame:
    cohort = record.cohort
    codes = [[MAIN_PROCEDURES[name]] if name in MAIN_PROCEDURES else [] for name in cohort.stays.condition]
    ventilated = cohort.days_on("ventilator")
    diet, stay = cohort.levels["diet"], cohort.days.stay
    applies = {
        "9604": ventilated > 0,
        "9671": (ventilated > 0) & (ventilated <= 4),
        "9672": ventilated > 4,
        "3893": cohort.days_on("vasopressor") > 0,
        "966": np.isin(np.arange(len(cohort)), stay[diet == "tube"]),
        "9915": np.isin(np.arange(len(cohort)), stay[diet == "parenteral"]),
    }
    _add(rng, codes, applies)
    for debrided in _debrided_stays(rng, record):
        codes[debrided].append(pick_one(rng, DEBRIDEMENT_CODES))
    return _sequenced(record, codes)


def cptevents(rng: Generator, record: Record) -> pl.DataFrame:
    days = record.cohort.days
    billed = np.flatnonzero(chance(rng, 0.7, len(days.stay)))
    ventilated = np.flatnonzero(days.treatments["ventilator"])
    debrided = _debrided_stays(rng, record)
    stay = np.concatenate([days.stay[billed], days.stay[ventilated], debrided])
    at = np.concatenate([days.began_at[billed], days.began_at[ventilated], np.full(len(debrided), DAY)])
    code = np.concatenate(
        [
            np.where(days.states["acuity"][billed] > 0.3, "99291", "99232"),
            np.full(len(ventilated), "94003"),
            rng.choice(["11042", "11043", "97597"], len(debrided)),
        ]
    )
    # Only respiratory therapy dates and describes its charges.
    is_respiratory = code == "94003"
    rows = record.ids(stay) | {
        "COSTCENTER": np.where(is_respiratory, "Resp", "ICU"),
        "CHARTDATE": only(is_respiratory, timestamps(midnight(at))),
        "CPT_CD": code,
        "CPT_NUMBER": code.astype(np.int64),
        "SECTIONHEADER": [CPT_SECTIONS[each][0] for each in code],
        "SUBSECTIONHEADER": [CPT_SECTIONS[each][1] for each in code],
        "DESCRIPTION": only(is_respiratory, np.full(len(code), "VENT MGMT;SUBSQ DAYS(INVASIVE)")),
    }
    ticket = pl.when(pl.col("COSTCENTER") == "ICU").then(pl.int_range(1, pl.len() + 1).over("HADM_ID", "COSTCENTER"))
    return pl.DataFrame(rows).sort("HADM_ID", maintain_order=True).with_columns(TICKET_ID_SEQ=ticket)


def _wound_codes(rng: Generator, wound: Wound, coded_share: float, is_recent: bool) -> list[str]:
    part = wound.site.split()[-1]
    if wound.kind.endswith("ulcer"):
        return [LEG_ULCER_CODES[part]] if rng.random() < 0.7 else []
    if not wound.is_pressure_injury or rng.random() >= coded_share * {"1": 0.3, "2": 0.8}.get(wound.worst_stage, 1):
        return []
    if part == "heel" and rng.random() < 0.1:
        return ["70714"]  # taken for an ordinary ulcer of the heel
    codes = [SITE_CODES.get(part, "70709") if rng.random() < 0.9 else "70700"]
    # Stage codes came in 2008, about when MetaVision did.
    if rng.random() < (0.95 if is_recent else 0.25):
        stage = wound.worst_stage if rng.random() < 0.85 else wound.changes[0][1]
        codes.append(STAGE_CODES[stage] if rng.random() < 0.9 else "70720")
    return codes


def _debrided_stays(rng: Generator, record: Record) -> Array:
    """Billed debridements, of which some are for wounds that pressure did not cause."""
    share = np.where(np.isin(record.cohort.stays.condition, ["trauma", "bowel"]), 0.015, 0)
    for stay, wounds in record.cohort.wounds.items():
        if any(wound.debrided_at for wound in wounds):
            share[stay] = 0.6
        elif any(wound.worst_stage in ("3", "4") or wound.kind.endswith("ulcer") for wound in wounds):
            share[stay] = 0.1
    return np.flatnonzero(chance(rng, share))


def _add(rng: Generator, codes: list[list[str]], applies: dict[str, Array]) -> None:
    for code, is_true in applies.items():
        for stay in np.flatnonzero(is_true & chance(rng, 0.85, len(codes))):
            codes[stay].append(code)


def _sequenced(record: Record, codes: list[list[str]]) -> pl.DataFrame:
    rows = [
        (stay, number, code)
        for stay, of_stay in enumerate(codes)
        for number, code in enumerate(dict.fromkeys(of_stay), start=1)
    ]
    table = pl.DataFrame(rows, {"stay": pl.Int64, "SEQ_NUM": pl.Int64, "ICD9_CODE": pl.String}, orient="row")
    return table.with_columns(**record.ids(table["stay"].to_numpy()))
