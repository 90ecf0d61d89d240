"""Each stay's reason, timeline and outcome."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hapi.synth.draws import DAY, HOUR, YEAR, Array, chance, duration, logistic, pick
from hapi.synth.patients.conditions import CONDITIONS
from hapi.synth.patients.people import People

# Far in the future, so that no date can be mistaken for a real one.
FIRST_DAY, LAST_DAY = np.array(["2100-01-01", "2200-01-01"], "datetime64[D]").astype(np.int64)


@dataclass(frozen=True)
class Stays:
    hadm_id: Array
    subject_id: Array
    born_at: Array
    age: Array
    condition: Array
    acuity: Array  # about standard normal
    is_elective: Array
    came_through_ed: Array
    ed_arrived_at: Array  # this and the next mean something only if the patient came through the ED
    ed_departed_at: Array
    admitted_at: Array
    discharged_at: Array
    died: Array
    planned_surgery_hours: Array
    surgery_hours: Array  # 0 if none
    surgery_began_at: Array
    weight_kg: Array
    weight_loss_share: Array  # unplanned, in the months before admission
    undernutrition: Array  # about standard normal
    malnutrition: Array  # none, moderate or severe


@dataclass(frozen=True)
class IcuStays:
    stay: Array  # a row of Stays; in order of stay and time
    unit: Array
    entered_at: Array
    left_at: Array


def simulate_stays(
    rng: Generator, people: People, first_number: int, malnutrition_cutoff: float
) -> tuple[Stays, IcuStays]:
    count = len(people.first_stay)
    kind = pick(rng, {index: condition.share for index, condition in enumerate(CONDITIONS)}, count)
    kind[people.is_newborn] = [condition.name for condition in CONDITIONS].index("newborn")
    conditions = [CONDITIONS[index] for index in kind]
    acuity = np.array([c.acuity for c in conditions]) + 0.15 * people.frailty + rng.normal(0, 0.85, count)
    is_elective = chance(rng, np.array([c.elective_share for c in conditions]))
    planned_hours = np.array([c.surgery_hours for c in conditions]) * rng.lognormal(0, 0.3, count)
    surgery_hours = np.round(planned_hours * rng.lognormal(0, 0.2, count), 1)
    died = people.is_last_stay & chance(rng, logistic(-2.3 + 0.9 * acuity + 0.5 * people.frailty))

    # The timeline is in minutes from admission, until the admission itself is placed.
    surgery_began = duration(rng, np.where(is_elective, 2, 9) * HOUR, 0.6, count)
    is_late = chance(rng, 0.2, count) & ~people.is_newborn
    icu_entered = duration(rng, np.where(is_late, 2.5 * DAY, 25), 0.9, count)
    comes_from_surgery = (surgery_hours > 0) & (is_elective | chance(rng, 0.5, count))
    surgery_ended = surgery_began + (surgery_hours * HOUR).astype(np.int64)
    icu_entered = np.where(comes_from_surgery, surgery_ended, icu_entered)
    icu_left = icu_entered + duration(rng, 2.8 * DAY * np.exp(0.6 * acuity), 0.7, count)
    icu_left = np.maximum(icu_left, np.where(surgery_hours > 0, surgery_ended + 6 * HOUR, 0))
    returns_to_icu = chance(rng, logistic(-2.7 + 0.5 * acuity))
    icu_reentered = icu_left + DAY + duration(rng, 2 * DAY, 0.7, count)
    icu_left_again = icu_reentered + duration(rng, 3 * DAY, 0.8, count)
    on_ward = duration(rng, 3.2 * DAY * np.exp(0.2 * people.frailty), 0.7, count)
    leaves_from_icu = chance(rng, np.where(died, 0.75, 0.1))
    length = np.where(returns_to_icu, icu_left_again, icu_left) + np.where(leaves_from_icu, 0, on_ward)

    admitted_at = _admission_times(rng, people, length, is_elective)
    born_at = admitted_at[people.first_stay] - (people.first_age * YEAR).astype(np.int64)
    undernutrition = people.undernutrition + 0.15 * acuity + rng.normal(0, 0.25, count)
    undernutrition = np.where(people.is_newborn, -1, undernutrition)
    bmi = np.exp(np.log(26.5) - 0.11 * undernutrition + rng.normal(0, 0.17, count)[people.first_stay])
    stays = Stays(
        hadm_id=100_001 + first_number + np.arange(count),
        subject_id=1 + first_number + people.first_stay,
        born_at=born_at,
        age=(admitted_at - born_at) / YEAR,
        condition=np.array([c.name for c in conditions]),
        acuity=acuity,
        is_elective=is_elective,
        came_through_ed=~is_elective & ~people.is_newborn & chance(rng, 0.68, count),
        ed_arrived_at=admitted_at - duration(rng, 4 * HOUR, 0.6, count),
        ed_departed_at=admitted_at + np.minimum(icu_entered, duration(rng, 80, 0.5, count)),
        admitted_at=admitted_at,
        discharged_at=admitted_at + length,
        died=died,
        planned_surgery_hours=np.round(planned_hours * 2) / 2,
        surgery_hours=surgery_hours,
        surgery_began_at=admitted_at + surgery_began,
        weight_kg=np.where(people.is_newborn, 0.42, 1) * bmi * (people.height_cm / 100) ** 2,
        weight_loss_share=np.maximum(0, 0.035 * undernutrition + rng.normal(0.005, 0.03, count)),
        undernutrition=undernutrition,
        malnutrition=np.array(["none", "moderate", "severe"])[
            np.digitize(undernutrition, [malnutrition_cutoff, malnutrition_cutoff + 0.55])
        ],
    )
    needs_icu = chance(rng, np.where(acuity < 0, 0.96, 1))
    stay, visit = np.nonzero(np.column_stack([needs_icu, needs_icu & returns_to_icu]))
    unit = np.array([c.unit for c in conditions])[stay]
    return stays, IcuStays(
        stay=stay,
        unit=np.where((visit == 1) & (unit != "NICU") & chance(rng, 0.5, len(stay)), "MICU", unit),
        entered_at=admitted_at[stay] + np.column_stack([icu_entered, icu_reentered])[stay, visit],
        left_at=admitted_at[stay] + np.column_stack([icu_left, icu_left_again])[stay, visit],
    )


def _admission_times(rng: Generator, people: People, length: Array, is_elective: Array) -> Array:
    count = len(length)
    days_to_next = (length + duration(rng, 120 * DAY, 1.2, count)) // DAY + 3
    elapsed = np.cumsum(days_to_next) - days_to_next
    day = elapsed + (rng.integers(FIRST_DAY, LAST_DAY, count) - elapsed)[people.first_stay]
    return np.asarray(day * DAY + np.where(is_elective, 7 * HOUR + 15, rng.integers(0, DAY, count)))
