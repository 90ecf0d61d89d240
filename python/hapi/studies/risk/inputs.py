"""Runs the feature functions of models/features. Training and scoring both get their inputs here.

`times` is a frame of hadm_id and predict_at. Each function returns a frame of numbers with the same rows, NaN where
a value is not known. A column is named after its variable, and anything after an @ tells its columns apart.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from hapi.studies.progress import tracked
from hapi.studies.risk.variables import series_variables

SERIES_HOURS = tuple(range(0, 121, 12))
TREATMENTS = ("vasopressor", "sedative", "paralytic", "steroid", "ventilator")
TIMES_AT_ONCE = 20_000

Inputs = Callable[[DuckDBPyConnection, pd.DataFrame], pd.DataFrame]


def variable_of(column: str) -> str:
    return column.partition("@")[0]


def nursing_needs_inputs(
    connection: DuckDBPyConnection, times: pd.DataFrame, assessment: str = "admission"
) -> pd.DataFrame:
    patient = feature_columns(connection, times, "patient_at", ["male", "age", "surgery_hours"])
    totals = ["total_a", "total_b", "total_ab"]
    return patient.join(feature_columns(connection, times, "nursing_needs_at", totals, f"assessment = '{assessment}'"))


def malnutrition_inputs(connection: DuckDBPyConnection, times: pd.DataFrame) -> pd.DataFrame:
    patient = feature_columns(connection, times, "patient_at", ["male", "age", "days_in_hospital"])
    return patient.join(series(connection, times))


def early_warning_inputs(connection: DuckDBPyConnection, times: pd.DataFrame) -> pd.DataFrame:
    columns = ["male", "age", "days_in_hospital", "worst_stage", *TREATMENTS]
    patient = feature_columns(connection, times, "patient_at", columns)
    braden = feature_columns(connection, times, "braden_at", ["braden_total"])
    return patient.join([braden, series(connection, times, hours=(0, 24))])


def in_batches(
    inputs: Inputs, connection: DuckDBPyConnection, times: pd.DataFrame, shows_progress: bool = False
) -> pd.DataFrame:
    """Bounds the memory that the database needs."""
    parts = tracked(list(batches(times)), "Reading features", shows_progress)
    return pd.concat([inputs(connection, part) for part in parts])


def batches(times: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (times.iloc[start : start + TIMES_AT_ONCE] for start in range(0, len(times), TIMES_AT_ONCE))


def series(connection: DuckDBPyConnection, times: pd.DataFrame, hours: Sequence[int] = SERIES_HOURS) -> pd.DataFrame:
    names = series_variables(connection)
    found = query(
        connection,
        times,
        f"select row, list_position($names, name) - 1 as variable, {', '.join(f'hours_{each}' for each in hours)} "
        "from features.observation_series('times') join times using (hadm_id, predict_at)",
        names=names,
    )
    values = np.full((len(names), len(hours), len(times)), np.nan, np.float32)
    rows, variables = found["row"].to_numpy(), found["variable"].to_numpy()
    for place, each in enumerate(hours):
        values[variables, place, rows] = found[f"hours_{each}"].to_numpy()
    columns = [f"{name}@{each}" for name in names for each in hours]
    return pd.DataFrame(values.reshape(len(columns), -1).T, times.index, columns, copy=False)


def feature_columns(
    connection: DuckDBPyConnection, times: pd.DataFrame, function: str, columns: Sequence[str], where: str = "true"
) -> pd.DataFrame:
    found = query(
        connection,
        times,
        f"select {', '.join(f'{column}::float as {column}' for column in columns)} from times "
        f"left join (from features.{function}('times') where {where}) using (hadm_id, predict_at) order by row",
    )
    return pd.DataFrame({column: found[column].to_numpy() for column in columns}, times.index)


def query(connection: DuckDBPyConnection, times: pd.DataFrame, sql: str, **parameters: object) -> pa.Table:
    """Runs SQL that reads the table `times`, whose `row` numbers the rows from 0."""
    connection.register("given_times", times[["hadm_id", "predict_at"]].assign(row=np.arange(len(times))))
    # As a table it has statistics, with which DuckDB skips the other stays' rows.
    connection.execute(
        "create or replace temp table times as select * replace (predict_at::timestamp as predict_at) from given_times"
    )
    connection.unregister("given_times")
    return connection.sql(sql, params=parameters or None).to_arrow_table()
