"""NOTEEVENTS: which notes are written when, and how they are filed."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import DAY, HOUR, Array, between, chance, duration, midnight, rounds, scatter
from hapi.synth.frames import only, timestamps
from hapi.synth.mimic_iii.record import Record, caregivers
from hapi.synth.notes.compose import compose


@dataclass(frozen=True)
class Category:
    name: str  # some end in a space, as in MIMIC-III
    description: str
    form: str
    has_time: bool = True
    has_author: bool = True


CAREVUE_NURSING = Category("Nursing/other", "Report", "nursing")
NEONATAL = Category("Nursing/other", "Report", "neonatal")
NURSING = Category("Nursing", "Nursing Progress Note", "nursing")
PHYSICIAN = Category("Physician ", "Physician Resident Progress Note", "physician")
RESPIRATORY = Category("Respiratory ", "Respiratory Care Shift Note", "respiratory")
NUTRITION = Category("Nutrition", "Clinical Nutrition Note", "nutrition")
RADIOLOGY = Category("Radiology", "CHEST (PORTABLE AP)", "radiology", has_author=False)
ECG = Category("ECG", "Report", "ecg", has_time=False, has_author=False)
ECHO = Category("Echo", "Report", "echo", has_time=False, has_author=False)
DISCHARGE = Category("Discharge summary", "Report", "discharge", has_time=False, has_author=False)


def noteevents(rng: Generator, record: Record) -> pl.DataFrame:
    cohort = record.cohort
    has_notes = chance(rng, 0.98, len(cohort))
    notes = []
    for category, (stay, at) in _schedule(rng, record).items():
        stay, at = stay[has_notes[stay]], at[has_notes[stay]]
        count = len(stay)
        is_signed = np.full(count, category.has_author)
        is_outpatient = at < cohort.stays.admitted_at[stay] - DAY
        text = compose(rng, cohort, category.form, stay, at, record.settings.volume.note_length)
        columns = {
            "at": at,
            "SUBJECT_ID": cohort.stays.subject_id[stay],
            "HADM_ID": only(~is_outpatient & chance(rng, 0.995, count), cohort.stays.hadm_id[stay]),
            "CHARTDATE": timestamps(midnight(at)).cast(pl.Date),
            "CHARTTIME": only(np.full(count, category.has_time), timestamps(at)),
            "STORETIME": only(is_signed, timestamps(at + duration(rng, 25, 1.2, count))),
            "CGID": only(is_signed, caregivers(stay, at)),
            "ISERROR": only(is_signed & chance(rng, 0.002, count), np.ones(count, np.int8)),
            "TEXT": pl.Series(text, dtype=pl.String),
        }
        notes.append(
            pl.DataFrame(columns).with_columns(CATEGORY=pl.lit(category.name), DESCRIPTION=pl.lit(category.description))
        )
    return pl.concat(notes).sort("SUBJECT_ID", "at", maintain_order=True)


def _schedule(rng: Generator, record: Record) -> dict[Category, tuple[Array, Array]]:
    """The stay and time of each note. Bedside notes exist only for the ICU."""
    cohort, stays, icu = record.cohort, record.cohort.stays, record.cohort.icu
    frequency = record.settings.volume.note_frequency
    is_newborn, is_metavision = cohort.people.is_newborn, record.is_metavision

    def in_icu(hours: int, applies: Array, share: float = 1.0) -> tuple[Array, Array]:
        visit, at = rounds(icu.entered_at, icu.left_at, hours * HOUR)
        is_first = np.diff(visit, prepend=-1) != 0
        is_written = applies[icu.stay[visit]] & chance(rng, share * np.where(is_first, 0.9, frequency))
        visit, at = visit[is_written], at[is_written]
        return icu.stay[visit], between(rng, at, np.minimum(at + 5 * HOUR, icu.left_at[visit]))

    def anywhere(per_day: float, clinic_share: float = 0.0) -> tuple[Array, Array]:
        stay, at = scatter(rng, stays.admitted_at, stays.discharged_at, per_day * frequency * ~is_newborn)
        weeks_earlier = stays.admitted_at[stay] - DAY - duration(rng, 30 * DAY, 0.8, len(stay))
        return stay, np.where(chance(rng, clinic_share, len(stay)), weeks_earlier, at)

    stay, at = in_icu(24, is_metavision, 0.8)
    is_ventilated = cohort.days.treatments["ventilator"][cohort.day_of(stay, at)]
    summarised = np.flatnonzero(chance(rng, np.where(is_newborn, 0.5, 0.97)))
    return {
        CAREVUE_NURSING: in_icu(6, ~is_metavision & ~is_newborn),
        NEONATAL: in_icu(3, is_newborn),
        NURSING: in_icu(8, is_metavision),
        PHYSICIAN: in_icu(24, is_metavision),
        RESPIRATORY: (stay[is_ventilated], at[is_ventilated]),
        NUTRITION: in_icu(72, is_metavision, 0.3),
        RADIOLOGY: anywhere(1.15, clinic_share=0.2),
        ECG: anywhere(0.45, clinic_share=0.25),
        ECHO: anywhere(0.08),
        DISCHARGE: (summarised, stays.discharged_at[summarised]),
    }
