"""ICUSTAYS and TRANSFERS."""

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import DAY, HOUR, Array
from hapi.synth.frames import timestamps
from hapi.synth.mimic_iii.record import Record

ICU_WARDS = {"MICU": 52, "CCU": 7, "CSRU": 14, "SICU": 57, "TSICU": 33, "NICU": 56}
GENERAL_WARDS = (2, 3, 17, 36, 45, 55)


def icustays(_: Generator, record: Record) -> pl.DataFrame:
    icu = record.cohort.icu
    return pl.DataFrame(
        record.ids(icu.stay)
        | {
            "ICUSTAY_ID": record.icustay_id,
            "DBSOURCE": record.dbsource(icu.stay),
            "FIRST_CAREUNIT": icu.unit,
            "LAST_CAREUNIT": icu.unit,
            "FIRST_WARDID": _icu_wards(icu.unit),
            "LAST_WARDID": _icu_wards(icu.unit),
            "INTIME": timestamps(icu.entered_at),
            "OUTTIME": timestamps(icu.left_at),
            "LOS": np.round((icu.left_at - icu.entered_at) / DAY, 4),
        }
    )


def transfers(rng: Generator, record: Record) -> pl.DataFrame:
    """A row for each move. Only ICUs have a unit name; the last row of a stay is its discharge."""
    stays, icu = record.cohort.stays, record.cohort.icu
    # A patient who reaches the ICU within two hours waited in the ED, not on a ward.
    goes_straight = icu.stay[icu.entered_at - stays.admitted_at[icu.stay] < 2 * HOUR]
    starts_on_ward = np.setdiff1d(np.arange(len(record.cohort)), goes_straight)
    steps_down = icu.left_at < stays.discharged_at[icu.stay]
    to_ward = np.concatenate([starts_on_ward, icu.stay[steps_down]])
    to_ward_at = np.concatenate([stays.admitted_at[starts_on_ward], icu.left_at[steps_down]])

    def moves(stay: Array, at: Array, **place: Array) -> pl.DataFrame:
        return pl.DataFrame(record.ids(stay) | {"DBSOURCE": record.dbsource(stay), "INTIME": timestamps(at)} | place)

    everywhere = [
        moves(to_ward, to_ward_at, CURR_WARDID=rng.choice(GENERAL_WARDS, len(to_ward))),
        moves(
            icu.stay,
            icu.entered_at,
            CURR_WARDID=_icu_wards(icu.unit),
            CURR_CAREUNIT=icu.unit,
            ICUSTAY_ID=record.icustay_id,
        ),
        moves(np.arange(len(record.cohort)), stays.discharged_at),
    ]
    return (
        pl.concat(everywhere, how="diagonal_relaxed")
        .sort("HADM_ID", "INTIME", maintain_order=True)
        .with_columns(
            PREV_CAREUNIT=pl.col("CURR_CAREUNIT").shift().over("HADM_ID"),
            PREV_WARDID=pl.col("CURR_WARDID").shift().over("HADM_ID"),
            OUTTIME=pl.col("INTIME").shift(-1).over("HADM_ID"),
        )
        .with_columns(
            EVENTTYPE=pl.when(pl.col("PREV_WARDID").is_null())
            .then(pl.lit("admit"))
            .when(pl.col("OUTTIME").is_null())
            .then(pl.lit("discharge"))
            .otherwise(pl.lit("transfer")),
            LOS=((pl.col("OUTTIME") - pl.col("INTIME")).dt.total_minutes() / HOUR).round(2),
        )
    )


def _icu_wards(units: Array) -> Array:
    return np.array([ICU_WARDS[unit] for unit in units], np.int64)
