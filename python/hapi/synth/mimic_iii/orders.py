"""PRESCRIPTIONS and PROCEDUREEVENTS_MV."""

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import DAY, HOUR, Array, between, chance, duration, expand, midnight, scatter
from hapi.synth.frames import timestamps
from hapi.synth.mimic_iii.record import Record, caregivers, store_times
from hapi.synth.patients.course import Days

# Name, dose, unit and route. The mixed capitals are the pharmacy's.
DRUGS = {
    "vasopressor": [
        "Norepinephrine|8|mg|IV DRIP", "NORepinephrine|8|mg|IV DRIP", "Phenylephrine|60|mg|IV DRIP",
        "Phenylephrine HCl|60|mg|IV DRIP", "Vasopressin|100|UNIT|IV DRIP", "DOPamine|400|mg|IV DRIP",
        "Epinephrine|2|mg|IV DRIP",
    ],
    "sedative": [
        "Propofol|1000|mg|IV DRIP", "Midazolam|100|mg|IV DRIP", "Midazolam HCl|50|mg|IV",
        "Dexmedetomidine|400|mcg|IV DRIP", "Lorazepam|2|mg|IV",
    ],
    "paralytic": ["Cisatracurium Besylate|100|mg|IV DRIP", "Vecuronium Bromide|10|mg|IV"],
    "steroid": [
        "PredniSONE|40|mg|PO", "Hydrocortisone Na Succ.|50|mg|IV", "Dexamethasone|4|mg|IV",
        "MethylPREDNISolone Sodium Succ|125|mg|IV",
    ],
}  # fmt: skip
ROUTINE_DRUGS = [
    "Heparin|5000|UNIT|SC", "Insulin|0|UNIT|SC", "Furosemide|40|mg|IV", "Acetaminophen|325-650|mg|PO",
    "Potassium Chloride|40|mEq|PO", "Metoprolol Tartrate|25|mg|PO", "Pantoprazole|40|mg|IV",
    "Docusate Sodium|100|mg|PO", "Vancomycin|1000|mg|IV", "Aspirin|81|mg|PO", "Magnesium Sulfate|2|gm|IV",
    "Morphine Sulfate|2-4|mg|IV", "Fentanyl Citrate|25-100|mcg|IV", "Senna|1|TAB|PO",
    # A search by name alone takes these for a vasopressor and a steroid.
    "Lidocaine 1%/Epinephrine 1:100000|1|mL|SC", "PrednisoLONE Acetate 1% Ophth. Susp.|1|DROP|BOTH EYES",
]  # fmt: skip
ROUTINE_SHARES = np.array([12] * (len(ROUTINE_DRUGS) - 2) + [1, 1])
OR_SENT, OR_RECEIVED, CHEST_X_RAY = 225470, 225469, 225459


def prescriptions(rng: Generator, record: Record) -> pl.DataFrame:
    stays, days = record.cohort.stays, record.cohort.days
    orders = []
    for treatment, drugs in DRUGS.items():
        first, last = _courses(days, treatment)
        stay, start = days.stay[first], _not_before_icu(record, first)
        orders.append(_orders(record, stay, start, days.ended_at[last], rng.choice(drugs, len(stay))))
    stay, _ = expand(rng.poisson(np.where(record.cohort.people.is_newborn, 0, 7)))
    start = between(rng, stays.admitted_at[stay], stays.discharged_at[stay])
    end = np.minimum(start + duration(rng, 3 * DAY, 0.8, len(stay)), stays.discharged_at[stay])
    drug = rng.choice(ROUTINE_DRUGS, len(stay), p=ROUTINE_SHARES / ROUTINE_SHARES.sum())
    orders.append(_orders(record, stay, start, end, drug))
    return pl.concat(orders).sort("HADM_ID", "STARTDATE", maintain_order=True)


def procedureevents(rng: Generator, record: Record) -> pl.DataFrame:
    """Trips to the operating room, which seldom have both ends recorded, among chest films."""
    stays, icu = record.cohort.stays, record.cohort.icu
    operated = np.flatnonzero(stays.surgery_hours > 0)
    sent, received = (operated[chance(rng, share, len(operated))] for share in (0.7, 0.6))
    ended_at = stays.surgery_began_at + (stays.surgery_hours * HOUR).astype(np.int64)
    visit, filmed_at = scatter(rng, icu.entered_at, icu.left_at, 0.4)
    stay = np.concatenate([sent, received, icu.stay[visit]])
    at = np.concatenate([stays.surgery_began_at[sent] - 15, ended_at[received] + 15, filmed_at])
    item = np.repeat([OR_SENT, OR_RECEIVED, CHEST_X_RAY], [len(sent), len(received), len(visit)])
    rows = record.ids(stay) | {
        "ICUSTAY_ID": record.icustay_at(stay, at),
        "STARTTIME": timestamps(at),
        "ENDTIME": timestamps(at + 1),
        "ITEMID": item,
        "STORETIME": timestamps(store_times(rng, at)),
        "CGID": caregivers(stay, at),
        "ORDERCATEGORYNAME": np.where(item == CHEST_X_RAY, "Imaging", "Significant Events"),
    }
    order_id = pl.col("HADM_ID") * 1000 + pl.int_range(pl.len()).over("HADM_ID")
    return (
        pl.DataFrame(rows)
        .filter(pl.Series(record.is_metavision[stay]) & pl.col("ICUSTAY_ID").is_not_null())
        .sort("HADM_ID", "STARTTIME", maintain_order=True)
        .with_columns(
            VALUE=1,
            VALUEUOM=pl.lit("None"),
            ORDERID=order_id,
            LINKORDERID=order_id,
            ORDERCATEGORYDESCRIPTION=pl.lit("Electrolytes"),  # as in the real table
            ISOPENBAG=0,
            CONTINUEINNEXTDEPT=0,
            CANCELREASON=0,
            STATUSDESCRIPTION=pl.lit("FinishedRunning"),
        )
    )


def _courses(days: Days, treatment: str) -> tuple[Array, Array]:
    """The first and last day of each unbroken run of a treatment."""
    is_on = days.treatments[treatment]
    continues = is_on[1:] & is_on[:-1] & (np.diff(days.stay) == 0)
    return np.flatnonzero(is_on & ~np.append(False, continues)), np.flatnonzero(is_on & ~np.append(continues, False))


def _not_before_icu(record: Record, day: Array) -> Array:
    """The start of each day, or the patient's arrival in the ICU if that falls within it."""
    cohort = record.cohort
    start = cohort.days.began_at.copy()
    start[cohort.day_of(cohort.icu.stay, cohort.icu.entered_at)] = cohort.icu.entered_at
    return np.asarray(start[day])


def _orders(record: Record, stay: Array, start: Array, end: Array, drug: Array) -> pl.DataFrame:
    rows = record.ids(stay) | {
        "ICUSTAY_ID": record.icustay_at(stay, start),
        "STARTDATE": timestamps(midnight(start)),
        "ENDDATE": timestamps(midnight(end)),
    }
    parts = pl.Series(drug, dtype=pl.String).str.split_exact("|", 3)
    return (
        pl.DataFrame(rows)
        .hstack(parts.struct.rename_fields(["DRUG", "DOSE_VAL_RX", "DOSE_UNIT_RX", "ROUTE"]).struct.unnest())
        .with_columns(DRUG_TYPE=pl.lit("MAIN"), DRUG_NAME_POE="DRUG", DRUG_NAME_GENERIC="DRUG")
    )
