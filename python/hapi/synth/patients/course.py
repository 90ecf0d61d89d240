"""How each patient is, and is treated, on each day of the stay."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hapi.synth.draws import DAY, Array, chance, expand, logistic
from hapi.synth.patients.people import People
from hapi.synth.patients.stays import IcuStays, Stays


@dataclass(frozen=True)
class Days:
    """One row for each 24 hours from admission."""

    stay: Array
    first_row: Array  # one for each stay
    began_at: Array
    ended_at: Array
    # acuity, drowsiness, immobility, hypoperfusion, undernutrition, moisture, frailty and kidney_failure:
    # higher is worse, and one unit is about one standard deviation
    states: dict[str, Array]
    # ventilator, vasopressor, sedative, paralytic and steroid
    treatments: dict[str, Array]


def simulate_days(rng: Generator, people: People, stays: Stays, icu: IcuStays) -> Days:
    stay, number = expand((stays.discharged_at - stays.admitted_at) // DAY + 1)
    first_row = np.flatnonzero(number == 0)
    began_at = stays.admitted_at[stay] + number * DAY

    def lasting(spread: float) -> Array:
        return rng.normal(0, spread, len(first_row))[stay]

    def drifting(spread: float) -> Array:
        """Half lasts the stay, half swings over some days."""
        period = rng.uniform(5, 14, len(first_row))[stay]
        return np.asarray(lasting(0.7 * spread) + spread * np.sin(2 * np.pi * number / period + lasting(9)))

    in_icu, recovery = _icu_days(stays, icu, first_row, len(stay))
    days_left = (stays.discharged_at[stay] - began_at) / DAY
    acuity = (
        0.7 * stays.acuity[stay]
        + np.where(in_icu, 0.7 - 0.9 * recovery, -0.8)
        + 1.8 * stays.died[stay] * np.exp(-days_left / 3)
        + drifting(0.3)
    )
    in_adult_icu = in_icu & ~people.is_newborn[stay]
    has = {name: flags[stay] for name, flags in people.illnesses.items()}
    condition, frailty = stays.condition[stay], people.frailty[stay]

    needs_air = np.isin(condition, ["pneumonia", "bypass", "bowel"])
    is_ventilated = in_adult_icu & (acuity + 0.5 * needs_air + lasting(0.6) > 0.95)
    is_sedated = is_ventilated & (acuity + lasting(0.7) > 0.3)
    is_paralysed = is_sedated & (acuity + lasting(0.7) > 2.4)
    hypoperfusion = 0.6 * acuity + 0.5 * (condition == "sepsis") + 0.5 * has["vascular_disease"] + drifting(0.6)
    drowsiness = 0.4 * acuity + 1.2 * is_sedated + (condition == "stroke") + 0.7 * has["dementia"]
    drowsiness += drifting(0.5) - 0.4
    immobility = 0.3 * (acuity + drowsiness + frailty) + is_paralysed + 1.5 * has["paralysis"] + drifting(0.5)
    return Days(
        stay=stay,
        first_row=first_row,
        began_at=began_at,
        ended_at=np.minimum(began_at + DAY, stays.discharged_at[stay]),
        states={
            "acuity": acuity,
            "drowsiness": drowsiness,
            "immobility": immobility,
            "hypoperfusion": hypoperfusion,
            "undernutrition": stays.undernutrition[stay] + 0.02 * np.minimum(number, 20) + drifting(0.25),
            "moisture": 0.3 * (immobility + frailty) + drifting(0.8),
            "frailty": frailty,
            "kidney_failure": 0.4 * hypoperfusion + 1.6 * has["kidney_disease"] + drifting(0.6),
        },
        treatments={
            "ventilator": is_ventilated,
            "vasopressor": in_adult_icu & (hypoperfusion > 1.1),
            "sedative": is_sedated,
            "paralytic": is_paralysed,
            "steroid": chance(rng, logistic(-2.2 + 0.4 * stays.acuity + 1.5 * people.illnesses["lung_disease"]))[stay]
            & ~people.is_newborn[stay]
            & (acuity > -0.3),
        },
    )


def _icu_days(stays: Stays, icu: IcuStays, first_row: Array, rows: int) -> tuple[Array, Array]:
    """Whether each day touches an ICU stay, and how far through that stay it is, from 0 to 1."""
    first_day = (icu.entered_at - stays.admitted_at[icu.stay]) // DAY
    day_count = (icu.left_at - stays.admitted_at[icu.stay]) // DAY - first_day + 1
    visit, position = expand(day_count)
    row = first_row[icu.stay[visit]] + first_day[visit] + position
    in_icu, progress = np.zeros(rows, bool), np.zeros(rows)
    in_icu[row] = True
    progress[row] = position / day_count[visit]
    return in_icu, progress
