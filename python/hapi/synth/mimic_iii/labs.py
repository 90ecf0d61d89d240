"""LABEVENTS, which covers the wards and the clinic as well as the ICU."""

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import DAY, HOUR, Array, chance, expand, scatter
from hapi.synth.frames import number_text, only, timestamps
from hapi.synth.mimic_iii.record import Record
from hapi.synth.patients.physiology import measure

# The share of blood draws that order each panel, and each test's item, unit and normal range.
PANELS: list[tuple[float, dict[str, tuple[int, str | None, float, float]]]] = [
    (
        0.85,
        {
            "sodium": (50983, "mEq/L", 133, 145),
            "potassium": (50971, "mEq/L", 3.3, 5.1),
            "chloride": (50902, "mEq/L", 96, 108),
            "bicarbonate": (50882, "mEq/L", 22, 32),
            "urea_nitrogen": (51006, "mg/dL", 6, 20),
            "creatinine": (50912, "mg/dL", 0.4, 1.2),
            "glucose": (50931, "mg/dL", 70, 105),
        },
    ),
    (
        0.8,
        {
            "haemoglobin": (51222, "g/dL", 12, 18),
            "haematocrit": (51221, "%", 36, 52),
            "platelets": (51265, "K/uL", 150, 440),
            "white_cells": (51301, "K/uL", 4, 11),
        },
    ),
    (
        0.6,
        {
            "calcium": (50893, "mg/dL", 8.4, 10.3),
            "magnesium": (50960, "mg/dL", 1.6, 2.6),
            "phosphate": (50970, "mg/dL", 2.7, 4.5),
        },
    ),
    (0.5, {"ptt": (51275, "sec", 22, 35), "inr": (51237, None, 0.9, 1.1)}),
    (
        0.22,
        {"alt": (50861, "IU/L", 0, 40), "ast": (50878, "IU/L", 0, 40), "bilirubin": (50885, "mg/dL", 0, 1.5)},
    ),
    (0.2, {"albumin": (50862, "g/dL", 3.4, 4.8)}),
    (0.2, {"lactate": (50813, "mmol/L", 0.5, 2)}),
    (0.15, {"lymphocytes": (51244, "%", 18, 42)}),
    (0.05, {"haemoglobin": (50811, "g/dL", 12, 18)}),
    (0.02, {"protein": (50976, "g/dL", 6.4, 8.3)}),
]
# Results that have nothing to do with the patient.
UNRELATED = pl.DataFrame(
    [
        (50804, "mEq/L", 25.0),
        (50818, "mm Hg", 40.0),
        (50821, "mm Hg", 100.0),
        (50868, "mEq/L", 13.0),
        (51248, "pg", 30.0),
        (51249, "%", 33.0),
        (51250, "fL", 88.0),
        (51274, "sec", 15.0),
        (51277, "%", 16.0),
    ],
    schema=["ITEMID", "VALUEUOM", "typical"],
    orient="row",
)


def labevents(rng: Generator, record: Record) -> pl.DataFrame:
    stay, at = _blood_draws(rng, record)
    day = record.cohort.day_of(stay, at)
    results = []
    for share, tests in PANELS:
        draw = np.flatnonzero(chance(rng, share, len(at)))
        for name, (item, unit, low, high) in tests.items():
            value = measure(rng, name, record.cohort.levels[name][day[draw]])
            columns = {"draw": draw, "VALUENUM": value, "is_abnormal": (value < low) | (value > high)}
            results.append(
                pl.DataFrame(columns).with_columns(ITEMID=pl.lit(item, pl.Int64), VALUEUOM=pl.lit(unit, pl.String))
            )
    draw, _ = expand(rng.poisson(record.settings.volume.unrelated_lab_rows_per_draw, len(at)))
    unrelated = UNRELATED[rng.integers(0, UNRELATED.height, len(draw))]
    value = np.round(unrelated["typical"].to_numpy() * rng.lognormal(0, 0.1, len(draw)), 1)
    results.append(unrelated.drop("typical").with_columns(draw=draw, VALUENUM=value))

    rows = pl.concat(results, how="diagonal").sort("draw", "ITEMID", maintain_order=True)
    draw = rows["draw"].to_numpy()
    is_in_stay = at > record.cohort.stays.admitted_at[stay] - DAY
    is_unusable = pl.Series(chance(rng, 0.001, rows.height))
    return rows.with_columns(
        SUBJECT_ID=record.cohort.stays.subject_id[stay[draw]],
        HADM_ID=only(is_in_stay[draw], record.cohort.stays.hadm_id[stay[draw]]),
        CHARTTIME=timestamps(at[draw]),
        VALUE=pl.when(is_unusable).then(pl.lit("ERROR")).otherwise(number_text(rows["VALUENUM"])),
        VALUENUM=pl.when(~is_unusable).then("VALUENUM"),
        FLAG=pl.when(pl.col("is_abnormal") & ~is_unusable).then(pl.lit("abnormal")),
    )


def _blood_draws(rng: Generator, record: Record) -> tuple[Array, Array]:
    """On arrival, now and then throughout, more often in the ICU, and at the clinic in the weeks before."""
    stays, icu = record.cohort.stays, record.cohort.icu
    rate = record.settings.volume.lab_draws_per_icu_day
    arrived_at = np.where(stays.came_through_ed, stays.ed_arrived_at, stays.admitted_at)
    anywhere, anywhere_at = scatter(rng, stays.admitted_at, stays.discharged_at, 0.45 * rate)
    visit, icu_at = scatter(rng, icu.entered_at, icu.left_at, 0.55 * rate)
    clinic_rate = rate / 100 * ~record.cohort.people.is_newborn
    clinic, clinic_at = scatter(rng, stays.admitted_at - 60 * DAY, stays.admitted_at - 2 * DAY, clinic_rate)
    stay = np.concatenate([np.arange(len(arrived_at)), anywhere, icu.stay[visit], clinic])
    at = np.concatenate([arrived_at + HOUR // 2, anywhere_at, icu_at, clinic_at])
    order = np.lexsort((at, stay))
    return stay[order], at[order]
