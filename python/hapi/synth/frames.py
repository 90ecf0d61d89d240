"""From arrays to the columns of a file."""

from collections.abc import Sequence

import polars as pl

from hapi.synth.draws import Array


def timestamps(minutes: Array | Sequence[int | None]) -> pl.Series:
    return (pl.Series(minutes, dtype=pl.Int64) * 60_000).cast(pl.Datetime("ms"))


def only(is_kept: Array, values: Array | pl.Series) -> pl.Series:
    """The values, with null wherever they are not kept."""
    return pl.select(pl.when(pl.Series(is_kept)).then(pl.Series(values))).to_series()


def number_text(numbers: pl.Series) -> pl.Series:
    """As a person types them: 98, not 98.0."""
    return numbers.cast(pl.String).str.strip_suffix(".0")
