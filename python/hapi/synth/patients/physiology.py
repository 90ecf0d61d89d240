"""The level of each vital sign, laboratory value and bedside scale on each day."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hapi.synth.draws import Array, chance
from hapi.synth.patients.course import Days
from hapi.synth.patients.people import People
from hapi.synth.patients.stays import Stays


@dataclass(frozen=True)
class Quantity:
    """Log-normal: the spread and the effect of one unit of each state are shares of the typical value."""

    typical: float
    spread: float
    decimals: int
    effects: dict[str, float]
    ceiling: float = np.inf


QUANTITIES = {
    "heart_rate": Quantity(84, 0.12, 0, {"acuity": 0.06, "undernutrition": 0.02}),
    "respiratory_rate": Quantity(18.5, 0.18, 0, {"acuity": 0.08}),
    "spo2": Quantity(97.5, 0.018, 0, {"acuity": -0.005}, ceiling=100),
    "systolic_pressure": Quantity(120, 0.11, 0, {"hypoperfusion": -0.07}),
    "temperature_c": Quantity(36.9, 0.012, 1, {"acuity": 0.006}),
    "albumin": Quantity(3.2, 0.13, 1, {"undernutrition": -0.1, "acuity": -0.06}),
    "protein": Quantity(6.1, 0.11, 1, {"undernutrition": -0.05}),
    "haemoglobin": Quantity(10.5, 0.13, 1, {"undernutrition": -0.05, "acuity": -0.03}),
    "creatinine": Quantity(1.0, 0.25, 1, {"kidney_failure": 0.42, "undernutrition": -0.08}),
    "urea_nitrogen": Quantity(21, 0.35, 0, {"kidney_failure": 0.4, "frailty": 0.1}),
    "alt": Quantity(33, 0.7, 0, {"hypoperfusion": 0.25}),
    "ast": Quantity(42, 0.7, 0, {"hypoperfusion": 0.3}),
    "bilirubin": Quantity(0.8, 0.7, 1, {"acuity": 0.25}),
    "ptt": Quantity(34, 0.25, 1, {"acuity": 0.08}, ceiling=150),
    "inr": Quantity(1.35, 0.17, 1, {"acuity": 0.07, "undernutrition": 0.03}),
    "platelets": Quantity(205, 0.4, 0, {"acuity": -0.13}),
    "white_cells": Quantity(10, 0.33, 1, {"acuity": 0.17}),
    "lymphocytes": Quantity(12, 0.45, 1, {"acuity": -0.2, "undernutrition": -0.15}, ceiling=90),
    "sodium": Quantity(139, 0.025, 0, {"undernutrition": -0.004}),
    "potassium": Quantity(4.05, 0.1, 1, {"kidney_failure": 0.04}),
    "chloride": Quantity(104, 0.04, 0, {}),
    "bicarbonate": Quantity(25, 0.13, 0, {"hypoperfusion": -0.07}),
    "glucose": Quantity(122, 0.25, 0, {"acuity": 0.06}),
    "lactate": Quantity(1.5, 0.35, 1, {"hypoperfusion": 0.35}),
    "calcium": Quantity(8.4, 0.06, 1, {"undernutrition": -0.02}),
    "magnesium": Quantity(2.0, 0.12, 1, {}),
    "phosphate": Quantity(3.4, 0.22, 1, {"kidney_failure": 0.1, "undernutrition": -0.04}),
}

# The state behind each scale, and the cut-offs above which it loses a point. 1 is always the worst score.
SCALES = {
    "braden_sensory": ("drowsiness", (-0.5, 0.7, 1.9)),
    "braden_moisture": ("moisture", (0.0, 1.4, 2.2)),
    "braden_activity": ("immobility", (-1.7, -1.2, -0.6)),
    "braden_mobility": ("immobility", (-1.2, 0.1, 1.5)),
    "braden_nutrition": ("poor_intake", (-1.8, 0.0, 1.5)),
    "braden_friction": ("immobility", (-0.7, 1.2)),
    "gcs_eye": ("drowsiness", (0.6, 1.3, 1.8)),
    "gcs_verbal": ("drowsiness", (0.1, 0.9, 1.1, 1.4)),
    "gcs_motor": ("drowsiness", (0.8, 1.4, 1.9, 2.0, 2.1)),
    "activity": ("immobility", (-1.6, -0.9)),  # bed rest, chair, walks
    "assistance": ("immobility", (-1.3, -0.9, -0.2, 2.2)),  # lifted, two helpers, one, supervised, none
    "turning": ("immobility", (-0.8,)),  # is turned, turns alone
}


def simulate_levels(rng: Generator, people: People, stays: Stays, days: Days) -> dict[str, Array]:
    """Every quantity and scale, with diet, rhythm and weight, as one value for each row of `days`."""
    stay, rows = days.stay, len(days.stay)
    levels: dict[str, Array] = {}
    for name, quantity in QUANTITIES.items():
        deviation = 0.8 * rng.normal(0, 1, len(stays.hadm_id))[stay] + rng.normal(0, 0.45, rows)
        effect = sum(size * days.states[state] for state, size in quantity.effects.items())
        levels[name] = quantity.typical * np.exp(effect + quantity.spread * deviation)
    for name, factor in (("heart_rate", 1.7), ("respiratory_rate", 2.4), ("systolic_pressure", 0.58)):
        levels[name] *= np.where(people.is_newborn[stay], factor, 1)
    levels["haematocrit"] = levels["haemoglobin"] * rng.normal(2.98, 0.06, rows)
    levels["mean_pressure"] = levels["systolic_pressure"] * rng.normal(0.66, 0.03, rows)
    levels["weight_kg"] = stays.weight_kg[stay] * (1 + 0.02 * days.states["acuity"])

    states = days.states | {"poor_intake": 0.6 * days.states["undernutrition"] + 0.6 * days.states["acuity"]}
    for name, (state, cutoffs) in SCALES.items():
        levels[name] = len(cutoffs) + 1 - np.digitize(states[state] + rng.normal(0, 0.35, rows), cutoffs)

    cannot_eat = days.treatments["ventilator"] | (states["poor_intake"] + rng.normal(0, 0.5, rows) > 1)
    is_fed = cannot_eat & (days.began_at - stays.admitted_at[stay] > rng.uniform(1500, 9000, len(stays.age))[stay])
    levels["diet"] = np.select(
        [is_fed & (stays.condition[stay] == "bowel"), is_fed, cannot_eat, states["poor_intake"] > 0.4],
        ["parenteral", "tube", "nothing", "liquid"],
        "regular",
    )
    is_fibrillating = people.illnesses["fibrillation"][stay] & chance(rng, 0.65, rows)
    levels["rhythm"] = np.select(
        [is_fibrillating, levels["heart_rate"] > 100, levels["heart_rate"] < 60],
        ["fibrillation", "tachycardia", "bradycardia"],
        "sinus",
    )
    return levels


def measure(rng: Generator, name: str, level: Array) -> Array:
    """Readings of a quantity, which scatter around the day's level."""
    like = {"haematocrit": "haemoglobin", "mean_pressure": "systolic_pressure"}
    quantity = QUANTITIES[like.get(name, name)]
    reading = level * np.exp(rng.normal(0, 0.45 * quantity.spread, len(level)))
    return np.asarray(np.round(np.minimum(reading, quantity.ceiling), quantity.decimals))
