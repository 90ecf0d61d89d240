"""The clinical facts of the simulation, whether or not anyone documented them."""

import polars as pl

from hapi.synth.frames import timestamps
from hapi.synth.patients.cohort import Cohort
from hapi.synth.patients.wounds import HEALED, STAGES, Wound


def true_stays(cohort: Cohort) -> pl.DataFrame:
    stays = cohort.stays
    injuries = [[w for w in cohort.wounds.get(stay, []) if w.is_pressure_injury] for stay in range(len(cohort))]
    acquired = [[wound for wound in wounds if wound.acquired_at] for wounds in injuries]
    return pl.DataFrame(
        {
            "hadm_id": stays.hadm_id,
            "subject_id": stays.subject_id,
            "has_hospital_acquired_injury": [bool(wounds) for wounds in acquired],
            "onset_at": timestamps(
                [min((w.acquired_at for w in wounds if w.acquired_at), default=None) for wounds in acquired]
            ),
            "has_new_injury": [any(not w.is_present_on_admission for w in wounds) for wounds in acquired],
            "has_worsened_injury": [any(w.is_present_on_admission for w in wounds) for wounds in acquired],
            "has_injury_on_admission": [any(w.is_present_on_admission for w in wounds) for wounds in injuries],
            "worst_stage": _worst_stages(injuries),
            "worst_acquired_stage": _worst_stages(acquired),
            "malnutrition": stays.malnutrition,
            "age": stays.age.round(1),
            "condition": stays.condition,
            "surgery_hours": stays.surgery_hours,
            "died": stays.died,
        }
    )


def true_wounds(cohort: Cohort) -> pl.DataFrame:
    wounds = [wound for of_stay in cohort.wounds.values() for wound in of_stay]
    stay = [wound.stay for wound in wounds]
    return pl.DataFrame(
        {
            "hadm_id": cohort.stays.hadm_id[stay],
            "subject_id": cohort.stays.subject_id[stay],
            "site": [wound.site for wound in wounds],
            "kind": [wound.kind for wound in wounds],
            "is_present_on_admission": [wound.is_present_on_admission for wound in wounds],
            "began_at": timestamps([None if w.is_present_on_admission else w.began_at for w in wounds]),
            "worsened_at": timestamps([wound.worsened_at for wound in wounds]),
            "healed_at": timestamps([w.changes[-1][0] if w.changes[-1][1] == HEALED else None for w in wounds]),
            "first_stage": [wound.changes[0][1] for wound in wounds],
            "worst_stage": [wound.worst_stage for wound in wounds],
            "last_stage": [wound.changes[-1][1] for wound in wounds],
        }
    )


def _worst_stages(by_stay: list[list[Wound]]) -> pl.Series:
    worst = [max((wound.worst_stage for wound in wounds), key=STAGES.index, default=None) for wounds in by_stay]
    return pl.Series(worst, dtype=pl.String)
