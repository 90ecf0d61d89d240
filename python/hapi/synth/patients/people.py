"""Who the patients are."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hapi.synth.draws import Array, chance, logistic, pick
from hapi.synth.patients.conditions import CHRONIC_ILLNESSES

READMISSION_SHARE = 0.21
ETHNICITIES = {"white": 70, "black": 10, "hispanic": 4, "asian": 4, "other": 3, "unknown": 9}


@dataclass(frozen=True)
class People:
    """One row for each stay: a patient's rows are adjacent and equal."""

    first_stay: Array  # the row of this patient's first stay
    is_last_stay: Array
    is_newborn: Array
    is_male: Array
    first_age: Array
    ethnicity: Array
    insurance: Array
    height_cm: Array
    frailty: Array  # this and the next two are about standard normal
    undernutrition: Array
    skin_fragility: Array  # raises the risk of injury, and nothing ever measures it
    illnesses: dict[str, Array]


def simulate_people(rng: Generator, stays: int) -> People:
    is_first_stay = ~chance(rng, READMISSION_SHARE, stays)
    is_first_stay[0] = True
    is_last_stay = np.append(is_first_stay[1:], True)
    first = np.flatnonzero(is_first_stay)[np.cumsum(is_first_stay) - 1]

    is_newborn = is_first_stay & is_last_stay & chance(rng, 0.13, stays)
    age = np.where(chance(rng, 0.015, stays), rng.uniform(14, 18, stays), 18 + 82 * rng.beta(2.8, 2.1, stays))
    age = np.where(is_newborn, 0, age)[first]
    is_male = chance(rng, 0.56, stays)[first]
    frailty = np.where(is_newborn, -1, (age - 64) / 30 + rng.normal(0, 0.8, stays)[first])
    height = np.where(is_male, 176, 162) + rng.normal(0, 7, stays)[first]
    insurance = pick(rng, {"Private": 68, "Medicaid": 20, "Government": 8, "Self Pay": 4}, stays)
    return People(
        first_stay=first,
        is_last_stay=is_last_stay,
        is_newborn=is_newborn,
        is_male=is_male,
        first_age=age,
        ethnicity=pick(rng, ETHNICITIES, stays)[first],
        insurance=np.where((age >= 65) & chance(rng, 0.9, stays), "Medicare", insurance)[first],
        height_cm=np.where(is_newborn, height * 0.28, height),
        frailty=frailty,
        undernutrition=0.45 * frailty + rng.normal(0, 0.85, stays)[first],
        skin_fragility=rng.normal(0, 1, stays)[first],
        illnesses={
            name: chance(rng, logistic(log_odds + slope * frailty))[first] & (age >= 18)
            for name, (log_odds, slope) in CHRONIC_ILLNESSES.items()
        },
    )
