"""ADMISSIONS and PATIENTS."""

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import DAY, YEAR, chance, duration, logistic, midnight, pick, pick_one
from hapi.synth.frames import only, timestamps
from hapi.synth.mimic_iii.record import Record

ETHNICITIES = {
    "white": "WHITE",
    "black": "BLACK/AFRICAN AMERICAN",
    "hispanic": "HISPANIC OR LATINO",
    "asian": "ASIAN",
    "other": "OTHER",
    "unknown": "UNKNOWN/NOT SPECIFIED",
}
ADMITTING_DIAGNOSES = {
    "sepsis": {"SEPSIS": 5, "FEVER": 2, "HYPOTENSION": 2, "URINARY TRACT INFECTION;SEPSIS": 1},
    "pneumonia": {"PNEUMONIA": 5, "RESPIRATORY FAILURE": 2, "SHORTNESS OF BREATH": 2},
    "infarction": {"CHEST PAIN": 3, "MYOCARDIAL INFARCTION": 3, "ACUTE CORONARY SYNDROME": 1},
    "heart_failure": {"CONGESTIVE HEART FAILURE": 4, "DYSPNEA": 1},
    "bypass": {"CORONARY ARTERY DISEASE": 2, "CORONARY ARTERY DISEASE\\CORONARY ARTERY BYPASS GRAFT /SDA": 1},
    "bleed": {"GASTROINTESTINAL BLEED": 4, "UPPER GI BLEED": 3, "BLEEDING DUODENAL ULCER": 1},
    "stroke": {"INTRACRANIAL HEMORRHAGE": 3, "STROKE": 2, "ALTERED MENTAL STATUS": 1},
    "trauma": {"S/P FALL": 3, "BLUNT TRAUMA": 2, "S/P MOTOR VEHICLE ACCIDENT": 2},
    "bowel": {"BOWEL OBSTRUCTION": 3, "ABDOMINAL PAIN": 2},
    "liver": {"LIVER FAILURE": 2, "CIRRHOSIS, ENCEPHALOPATHY": 1},
    "ketoacidosis": {"DIABETIC KETOACIDOSIS": 3, "HYPERGLYCEMIA": 1},
    "newborn": {"NEWBORN": 1},
}
ULCER_DIAGNOSES = {"DECUBITUS ULCER": 3.0, "INFECTED PRESSURE ULCER": 1.0, "DECUB": 1.0}
OLDEST_SHOWN_AGE = 89


def admissions(rng: Generator, record: Record) -> pl.DataFrame:
    people, stays, count = record.cohort.people, record.cohort.stays, len(record.cohort)
    needs_care = chance(rng, logistic(people.frailty + 0.7 * stays.acuity - 0.4)) & ~people.is_newborn
    facility = pick(rng, {"SNF": 5, "REHAB/DISTINCT PART HOSP": 4, "LONG TERM CARE HOSPITAL": 1.5}, count)
    home = pick(rng, {"HOME": 4, "HOME HEALTH CARE": 3}, count)
    referrer = pick(rng, {"TRANSFER FROM HOSP/EXTRAM": 6, "CLINIC REFERRAL/PREMATURE": 3}, count)
    religion = pick(rng, {"CATHOLIC": 4, "NOT SPECIFIED": 3, "PROTESTANT QUAKER": 1, "JEWISH": 1}, count)
    marital = pick(rng, {"MARRIED": 48, "SINGLE": 27, "WIDOWED": 15, "DIVORCED": 10}, count)
    language = pick(rng, {"ENGL": 90, "SPAN": 5, "RUSS": 3, "CANT": 2}, count)
    return pl.DataFrame(
        record.ids(np.arange(count))
        | {
            "ADMITTIME": timestamps(stays.admitted_at),
            "DISCHTIME": timestamps(stays.discharged_at),
            "DEATHTIME": only(stays.died, timestamps(stays.discharged_at)),
            "ADMISSION_TYPE": np.select(
                [people.is_newborn, stays.is_elective, ~stays.came_through_ed & chance(rng, 0.1, count)],
                ["NEWBORN", "ELECTIVE", "URGENT"],
                "EMERGENCY",
            ),
            "ADMISSION_LOCATION": np.select(
                [stays.came_through_ed, stays.is_elective | people.is_newborn],
                ["EMERGENCY ROOM ADMIT", "PHYS REFERRAL/NORMAL DELI"],
                referrer,
            ),
            "DISCHARGE_LOCATION": np.where(stays.died, "DEAD/EXPIRED", np.where(needs_care, facility, home)),
            "INSURANCE": people.insurance,
            "LANGUAGE": only(record.is_metavision, language[people.first_stay]),
            "RELIGION": religion[people.first_stay],
            "MARITAL_STATUS": only(people.first_age >= 18, marital[people.first_stay]),
            "ETHNICITY": [ETHNICITIES[name] for name in people.ethnicity],
            "EDREGTIME": only(stays.came_through_ed, timestamps(stays.ed_arrived_at)),
            "EDOUTTIME": only(stays.came_through_ed, timestamps(stays.ed_departed_at)),
            "DIAGNOSIS": [_admitting_diagnosis(rng, record, stay) for stay in range(count)],
            "HOSPITAL_EXPIRE_FLAG": stays.died.astype(np.int8),
            "HAS_CHARTEVENTS_DATA": record.is_charted.astype(np.int8),
        }
    )


def patients(rng: Generator, record: Record) -> pl.DataFrame:
    people, stays = record.cohort.people, record.cohort.stays
    last = np.flatnonzero(people.is_last_stay)
    shifted_birth = stays.admitted_at[people.first_stay[last]] - 300 * YEAR
    born_at = np.where(stays.age[last] > OLDEST_SHOWN_AGE, shifted_birth, stays.born_at[last])
    died_here = stays.died[last]
    died_later = ~died_here & chance(rng, logistic(people.frailty[last] - 1.2)) & ~people.is_newborn[last]
    survival = died_later * (DAY + duration(rng, 300 * DAY, 1.0, len(last)))
    died_on = timestamps(midnight(stays.discharged_at[last] + survival))
    return pl.DataFrame(
        {
            "SUBJECT_ID": stays.subject_id[last],
            "GENDER": np.where(people.is_male[last], "M", "F"),
            "DOB": timestamps(midnight(born_at)),
            "DOD": only(died_here | died_later, died_on),
            "DOD_HOSP": only(died_here, died_on),
            "DOD_SSN": only(died_later | (died_here & chance(rng, 0.7, len(last))), died_on),
            "EXPIRE_FLAG": (died_here | died_later).astype(np.int8),
        }
    )


def _admitting_diagnosis(rng: Generator, record: Record, stay: int) -> str:
    diagnosis = pick_one(rng, ADMITTING_DIAGNOSES[record.cohort.stays.condition[stay]])
    for wound in record.cohort.wounds.get(stay, []):
        if wound.is_present_on_admission and rng.random() < 0.2:
            if wound.changes[0][1] in ("3", "4", "unstageable"):
                return f"{diagnosis};{pick_one(rng, ULCER_DIAGNOSES)}"
            if wound.kind.endswith("ulcer"):
                return f"{diagnosis};LEG ULCER"
    return diagnosis
