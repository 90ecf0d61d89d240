"""The 12-hourly series in SQL beside a pandas version, for a quarter, a half and all of a build's stays.

Both start from core.observations and end with the same matrix, which is checked. pandas is handed only the rows
that it needs, already converted, and the time that it spends on fetching them is shown apart.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hapi.database import connect
from hapi.studies.risk.inputs import SERIES_HOURS, query, series
from hapi.studies.risk.variables import series_variables


def fetch(connection: DuckDBPyConnection, times: pd.DataFrame) -> pd.DataFrame:
    sql = """
        select hadm_id, name, observed_at, known_at, value_number from core.observations join times using (hadm_id)
        where known_at < predict_at and name in (select name from seeds.observation_names where is_in_series)
    """
    return query(connection, times, sql).to_pandas(strings_to_categorical=True)


def pandas_series(observations: pd.DataFrame, times: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """One vectorised as-of merge for each variable, over all stays and points."""
    points = pd.concat(times.assign(at=times["predict_at"] - pd.Timedelta(hours=hours)) for hours in SERIES_HOURS)
    points = points[["hadm_id", "at"]].assign(place=np.arange(len(points))).sort_values("at")
    values = {name: np.full(len(points), np.nan) for name in names}
    for name, rows in observations.groupby("name", observed=True):
        rows = rows.sort_values(["observed_at", "value_number"]).assign(recency=np.arange(len(rows)))
        rows = rows.sort_values("known_at", kind="stable")
        # A value that was stored late must not replace a more recent one.
        rows = rows[rows["recency"] == rows.groupby("hadm_id")["recency"].cummax()]
        found = pd.merge_asof(
            points,
            rows[["hadm_id", "known_at", "value_number"]],
            left_on="at",
            right_on="known_at",
            by="hadm_id",
            allow_exact_matches=False,
        )
        values[str(name)][found["place"]] = found["value_number"].round(4)
    bmi = values["weight"] / (values["height"] / 100) ** 2
    values["bmi"] = np.where((bmi >= 8) & (bmi <= 120), bmi.round(4), values["bmi"])
    columns = [f"{name}@{hours}" for name in names for hours in SERIES_HOURS]
    return pd.DataFrame(np.array(list(values.values()), np.float32).reshape(len(columns), -1).T, times.index, columns)


def timed(compute: Callable[[], pd.DataFrame]) -> tuple[pd.DataFrame, float, float]:
    """With the seconds on the clock and of CPU: DuckDB uses every core, and pandas one."""
    started, cpu = time.perf_counter(), time.process_time()
    return compute(), time.perf_counter() - started, time.process_time() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", type=Path)
    with connect(parser.parse_args().db) as connection:
        stays = connection.sql(
            "select hadm_id, discharged_at - interval 48 hours as predict_at from core.stays "
            "where discharged_at is not null order by hadm_id"
        ).df()
        names = series_variables(connection)
        series(connection, stays)  # so that both find the file in memory
        for share in (4, 2, 1):
            times = stays.head(len(stays) // share)
            ours, seconds, cpu = timed(partial(series, connection, times))
            rows, fetching, fetching_cpu = timed(partial(fetch, connection, times))
            theirs, merging, merging_cpu = timed(partial(pandas_series, rows, times, names))
            np.testing.assert_allclose(ours, theirs, atol=2e-4)
            print(
                f"{len(times):,} stays, {len(rows):,} observations: SQL {seconds:.2f} s; pandas {fetching:.2f} s to "
                f"fetch and {merging:.2f} s to merge, {(fetching + merging) / seconds:.1f} times as long. "
                f"CPU: {cpu:.2f} s against {fetching_cpu + merging_cpu:.2f} s"
            )


if __name__ == "__main__":
    main()
