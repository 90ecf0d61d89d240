"""One batch of simulated patients: everything that a writer may document."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from hapi.synth.draws import DAY, Array
from hapi.synth.patients.course import Days, simulate_days
from hapi.synth.patients.people import People, simulate_people
from hapi.synth.patients.physiology import simulate_levels
from hapi.synth.patients.stays import IcuStays, Stays, simulate_stays
from hapi.synth.patients.wounds import Wound, simulate_wounds
from hapi.synth.settings import Settings

# Bounds memory. Each batch has its own random stream, so changing this changes every seed's patients.
BATCH_STAYS = 250


@dataclass(frozen=True)
class Cohort:
    batch: int
    people: People
    stays: Stays
    icu: IcuStays
    days: Days
    levels: dict[str, Array]  # one value for each row of `days`
    wounds: dict[int, list[Wound]]  # by stay, in order of onset; stays with none are absent

    def __len__(self) -> int:
        return len(self.stays.hadm_id)

    def day_of(self, stay: Array, at: Array) -> Array:
        """The row of `days` that holds each time, or the stay's nearest."""
        admitted_at = self.stays.admitted_at[stay]
        since_admission = np.clip(at, admitted_at, self.stays.discharged_at[stay]) - admitted_at
        return np.asarray(self.days.first_row[stay] + since_admission // DAY)

    def days_on(self, treatment: str) -> Array:
        """For each stay, how many days had the treatment."""
        return np.bincount(self.days.stay[self.days.treatments[treatment]], minlength=len(self))


def simulate_cohorts(settings: Settings) -> Iterator[Cohort]:
    """Batches that depend on the seed, size and prevalence alone. A patient's stays are in one batch."""
    for batch, first in enumerate(range(0, settings.stays, BATCH_STAYS)):
        rng = np.random.default_rng(np.random.SeedSequence(settings.seed, spawn_key=(batch,)))
        people = simulate_people(rng, min(BATCH_STAYS, settings.stays - first))
        stays, icu = simulate_stays(rng, people, first, settings.prevalence.malnutrition_cutoff)
        days = simulate_days(rng, people, stays, icu)
        levels = simulate_levels(rng, people, stays, days)
        wounds = simulate_wounds(rng, people, stays, days, settings.prevalence)
        by_stay = {stay: list(group) for stay, group in groupby(wounds, lambda wound: wound.stay)}
        yield Cohort(batch, people, stays, icu, days, levels, by_stay)
