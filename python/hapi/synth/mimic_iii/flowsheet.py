"""Rounds at the bedside, and the chart rows that a nurse enters on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import HOUR, Array, rounds
from hapi.synth.frames import number_text
from hapi.synth.mimic_iii.chart_items import Pair, Scale
from hapi.synth.mimic_iii.record import Record, store_times

ENTRY_SCHEMA = pl.Schema(
    {
        "visit": pl.Int64,  # a row of the cohort's ICU stays
        "at": pl.Int64,
        "stored_at": pl.Int64,
        "ITEMID": pl.Int64,
        "VALUE": pl.String,
        "VALUENUM": pl.Float64,
        "VALUEUOM": pl.String,
    }
)


@dataclass(frozen=True)
class Rounds:
    visit: Array
    stay: Array
    day: Array
    at: Array
    stored_at: Array
    system: Array  # 0 for CareVue and 1 for MetaVision: the index into a pair

    @classmethod
    def every(cls, hours: int, rng: Generator, record: Record) -> Self:
        """On arrival in the ICU and then on the clock. Nothing is charted on a ward."""
        icu = record.cohort.icu
        start = icu.entered_at + rng.integers(5, 90, len(icu.stay))
        visit, at = rounds(start, np.where(record.is_charted[icu.stay], icu.left_at, start), hours * HOUR)
        stay = icu.stay[visit]
        system = record.is_metavision[stay].astype(np.int64)
        return cls(visit, stay, record.cohort.day_of(stay, at), at, store_times(rng, at), system)

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(**{name: values[rows] for name, values in vars(self).items()})

    @property
    def is_arrival(self) -> Array:
        return np.asarray(np.diff(self.visit, prepend=-1) != 0)

    def entries(self, columns: pl.DataFrame) -> pl.DataFrame:
        """Give each round one row of item, value, number and unit."""
        times = pl.DataFrame({"visit": self.visit, "at": self.at, "stored_at": self.stored_at})
        return times.hstack(columns).cast(ENTRY_SCHEMA)

    def numbers(self, items: Pair, units: tuple[str | None, str | None], values: Array) -> pl.DataFrame:
        numbers = pl.Series(values, dtype=pl.Float64)
        columns = {
            "ITEMID": np.array(items)[self.system],
            "VALUE": number_text(numbers),
            "VALUENUM": numbers,
            "VALUEUOM": pl.Series(units, dtype=pl.String).gather(self.system),
        }
        return self.entries(pl.DataFrame(columns))

    def choices(self, scale: Scale, scores: Array, numbered: tuple[bool, bool] = (False, False)) -> pl.DataFrame:
        """`numbered` says which systems also store the score in VALUENUM."""
        items, *spellings = scale
        options = [
            (items[system], spelling, score if numbered[system] else None, None)
            for system in (0, 1)
            for score, spelling in enumerate(spellings[system].split("|"), start=1)
        ]
        return self.entries(option_table(options)[self.system * len(options) // 2 + scores - 1])


def option_table(options: Sequence[tuple[int, str, int | None, str | None]]) -> pl.DataFrame:
    return pl.DataFrame(options, schema=list(ENTRY_SCHEMA.items())[3:], orient="row")
