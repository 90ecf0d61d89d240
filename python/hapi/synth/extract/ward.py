"""What a hospital charts and MIMIC-III does not: nursing needs, MUST, drugs given and the dietitian's diagnosis."""

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import DAY, HOUR, Array, between, chance
from hapi.synth.frames import timestamps
from hapi.synth.mimic_iii.record import store_times
from hapi.synth.patients.cohort import Cohort

# The state behind each item, and the cut-offs above which it gains a point.
NEEDS = {
    "wound_treatment": ("wounds", (0.5,)),
    "blood_pressure": ("acuity", (-0.2,)),
    "urine_measurement": ("hypoperfusion", (0.5,)),
    "respiratory_care": ("breathing", (0.6,)),
    "iv_lines": ("acuity", (0.9,)),
    "ecg_monitor": ("acuity", (-0.5,)),
    "syringe_pump": ("infusions", (0.9,)),
    "transfusion": ("hypoperfusion", (1.8,)),
    "specialised_treatment": ("infusions", (1.5, 1.5)),
    "turning_over": ("immobility", (-0.2, 0.9)),
    "sitting_up": ("immobility", (0.0,)),
    "staying_seated": ("immobility", (0.1, 1.2)),
    "transfer": ("immobility", (-0.7, 0.5)),
    "oral_care": ("drowsiness", (0.2,)),
    "eating": ("drowsiness", (0.1, 1.0)),
    "dressing": ("immobility", (-0.6, 0.6)),
}
DRUG_CLASSES = ("vasopressor", "sedative", "paralytic", "steroid")


def ward_chart(rng: Generator, cohort: Cohort) -> pl.DataFrame:
    """Rows of the observations file. Each day's round falls in its first six hours."""
    days = cohort.days
    at = between(rng, days.began_at, np.minimum(days.began_at + 6 * HOUR, days.ended_at))
    stored_at = store_times(rng, at)
    is_rated = ~cohort.people.is_newborn[days.stay]
    has_needs = is_rated & chance(rng, 0.95, len(at))
    is_screened = is_rated & (_day_numbers(cohort) % 7 == 0) & chance(rng, 0.93, len(at))
    entries = [
        *((f"needs_{item}", has_needs, points) for item, points in _needs(rng, cohort).items()),
        *((f"must_{part}", is_screened, points) for part, points in _must(rng, cohort).items()),
        *((drug, days.treatments[drug], np.ones_like(at)) for drug in DRUG_CLASSES),
    ]
    return pl.concat(
        pl.select(
            hadm_id=pl.Series(cohort.stays.hadm_id[days.stay[is_charted]]),
            observed_at=timestamps(at[is_charted]),
            recorded_at=timestamps(stored_at[is_charted]),
            name=pl.lit(name),
            value=pl.Series(values[is_charted]).cast(pl.String),
        )
        for name, is_charted, values in entries
    )


def dietitian(rng: Generator, cohort: Cohort) -> pl.DataFrame:
    """Four stays in five are assessed, at random, and the diagnosis is the truth."""
    is_assessed = pl.Series(chance(rng, 0.8, len(cohort)) & ~cohort.people.is_newborn)
    return pl.select(malnutrition=pl.when(is_assessed).then(pl.Series(cohort.stays.malnutrition)))


def _day_numbers(cohort: Cohort) -> Array:
    days = cohort.days
    return np.asarray((days.began_at - cohort.stays.admitted_at[days.stay]) // DAY)


def _needs(rng: Generator, cohort: Cohort) -> dict[str, Array]:
    days, stays = cohort.days, cohort.stays
    treatments, acuity = days.treatments, days.states["acuity"]
    has_wound = (stays.surgery_hours[days.stay] > 0) & (stays.surgery_began_at[days.stay] < days.began_at)
    for stay, wounds in cohort.wounds.items():
        has_wound |= (days.stay == stay) & (days.began_at >= wounds[0].began_at)
    states = days.states | {
        "wounds": 1.0 * has_wound,
        "breathing": 0.5 * acuity + 2 * treatments["ventilator"],
        "infusions": 0.4 * acuity + 2 * treatments["vasopressor"] + treatments["sedative"],
    }
    return {
        item: np.digitize(states[state] + rng.normal(0, 0.35, len(acuity)), cutoffs)
        for item, (state, cutoffs) in NEEDS.items()
    }


def _must(rng: Generator, cohort: Cohort) -> dict[str, Array]:
    """The nurse measures the patient, asks about the loss, and judges whether a fast will last."""
    stay = cohort.days.stay
    bmi = cohort.levels["weight_kg"] / (cohort.people.height_cm[stay] / 100) ** 2 * rng.normal(1, 0.03, len(stay))
    recalled_loss = cohort.stays.weight_loss_share[stay] * rng.lognormal(0, 0.5, len(stay))
    parts = {
        "bmi": 2 - np.digitize(bmi, (18.5, 20)),
        "weight_loss": np.digitize(recalled_loss, (0.05, 0.1)),
        "acute_illness": 2 * ((cohort.levels["diet"] == "nothing") & chance(rng, 0.25, len(stay))),
    }
    return parts | {"total": np.sum(list(parts.values()), axis=0)}
