"""Checks the risk features of a real demo against its raw files, which are read here without any of hapi's code."""

from datetime import timedelta

import pandas as pd
import pytest

from hapi.cli import main
from hapi.database import connect
from hapi.studies.risk.inputs import feature_columns, series

METAVISION_BRADEN = range(224054, 224060)


def raw(folder, name, items):
    [path] = [path for path in folder.rglob("*") if path.name.lower().startswith(f"{name}.")]
    rows = pd.read_csv(path, usecols=lambda column: column.lower().endswith(("id", "time", "valuenum", "error")))
    rows = rows.rename(columns=str.lower)
    rows = rows[rows["itemid"].isin(items) & rows["valuenum"].notna() & (rows.get("error", 0) != 1)]
    times = rows.filter(["charttime", "storetime"]).apply(pd.to_datetime)
    return rows.assign(charttime=times["charttime"], known_at=times.max(axis=1))


def latest(rows, times, items, hours=0):
    """The latest value that had been stored `hours` before each stay's time."""
    rows = rows[rows["itemid"].isin(items)].merge(times, on="hadm_id")
    rows = rows[rows["known_at"] < rows["predict_at"] - timedelta(hours=hours)].sort_values(["charttime", "valuenum"])
    return times["hadm_id"].map(rows.groupby("hadm_id")["valuenum"].last())


def assert_features_match_the_raw_rows(build, folder):
    chart = raw(folder, "chartevents", [211, 220045, *METAVISION_BRADEN])
    labs = raw(folder, "labevents", [50912]).query(
        "0 < valuenum < 100"
    )  # the demo has a creatinine of 0, and one of 138
    with connect(build.db) as connection:
        times = connection.sql(
            "select hadm_id, min(entered_at) + interval 48 hours as predict_at from core.unit_stays group by 1"
        ).df()
        sampled = series(connection, times)
        braden = feature_columns(connection, times, "braden_at", ["braden_total"])["braden_total"]
    parts = sum(latest(chart, times, [item]) for item in METAVISION_BRADEN)
    for found, expected in [
        (sampled["heart_rate@0"], latest(chart, times, [211, 220045])),
        (sampled["heart_rate@24"], latest(chart, times, [211, 220045], 24)),
        (sampled["creatinine@12"], latest(labs, times, [50912], 12)),
        (braden[parts.notna()], parts.dropna()),
    ]:
        assert expected.count() > 60
        assert list(found) == pytest.approx(list(expected), abs=1e-3, nan_ok=True)
    for view, column, stays in [
        ("braden", "braden_total", 120),
        ("nursing_needs", "total_b", 90),
        ("must", "must_total", 20),
    ]:
        assert build.value(f"select count(distinct hadm_id) from features.{view} where {column} is not null") > stays


def assert_the_studies_have_too_few_cases(build, capsys):
    for study in ("nursing-needs", "malnutrition", "early-warning"):
        assert main(["study", study, "--db", str(build.db)]) == 1
        assert "Too few cases" in capsys.readouterr().err
