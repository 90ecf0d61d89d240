"""What MIMIC-III's tables share about a batch: the charting system and the ids."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import Array, chance, duration
from hapi.synth.frames import only
from hapi.synth.patients.cohort import Cohort
from hapi.synth.settings import Settings


@dataclass(frozen=True)
class Record:
    cohort: Cohort
    settings: Settings
    is_metavision: Array  # for each stay; otherwise CareVue
    is_charted: Array  # for each stay
    icustay_id: Array  # for each ICU stay

    def ids(self, stay: Array) -> dict[str, Array]:
        return {"SUBJECT_ID": self.cohort.stays.subject_id[stay], "HADM_ID": self.cohort.stays.hadm_id[stay]}

    def dbsource(self, stay: Array) -> Array:
        return np.where(self.is_metavision[stay], "metavision", "carevue")

    def icustay_at(self, stay: Array, at: Array) -> pl.Series:
        """The ICU stay that holds each time, or null."""
        icu = self.cohort.icu
        holds = (stay[:, None] == icu.stay) & (at[:, None] >= icu.entered_at) & (at[:, None] < icu.left_at)
        return only(holds.any(axis=1), holds @ self.icustay_id)


def open_record(rng: Generator, cohort: Cohort, settings: Settings) -> Record:
    people, icu = cohort.people, cohort.icu
    is_return = np.diff(icu.stay, prepend=-1) == 0
    return Record(
        cohort,
        settings,
        is_metavision=chance(rng, 0.48, len(cohort))[people.first_stay] & ~people.is_newborn,
        is_charted=np.isin(np.arange(len(cohort)), icu.stay) & chance(rng, 0.99, len(cohort)),
        icustay_id=2 * cohort.stays.hadm_id[icu.stay] + is_return,
    )


def caregivers(stay: Array, at: Array) -> Array:
    """One id for each stay and 12-hour shift."""
    return np.asarray(14_000 + (stay * 613 + at // 720 * 389) % 7_500)


def store_times(rng: Generator, at: Array) -> Array:
    """Mostly soon after the event, at times hours later, and now and then a few minutes before."""
    return np.asarray(at + duration(rng, 24, 1.2, len(at)) - 8)
