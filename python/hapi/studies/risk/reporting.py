"""Checks, rows of tables and notes that every risk study needs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hapi.errors import HapiError
from hapi.studies.arrays import Floats
from hapi.studies.bootstrap import Estimate
from hapi.studies.metrics import ranking_metrics, ratio, threshold_metrics
from hapi.studies.runs import Run
from hapi.studies.terminal import print_table, with_interval

JOBS = 2
RESEARCH_NOTICE = "A research tool: no model from it has been validated for the care of patients."

Row = dict[str, Any]


def has_enough(rows: pd.DataFrame, fewest: int) -> bool:
    return min(_patients(rows)) >= fewest


def require_enough(rows: pd.DataFrame, fewest: int, what: str) -> None:
    cases, controls = _patients(rows)
    if not has_enough(rows, fewest):
        raise HapiError(
            f"Too few {'cases' if cases < fewest else 'controls'}: this build has {cases:,} patients with {what} and "
            f"{controls:,} without, and the study needs {fewest} of each. Build more stays, or try `hapi synth`."
        )


def _patients(rows: pd.DataFrame) -> tuple[int, int]:
    is_case = rows.groupby("subject_id")["label"].max() == 1
    return int(is_case.sum()), int((~is_case).sum())


def cohort_table(reasons: "pd.Series[str]") -> pd.DataFrame:
    return reasons.value_counts().sort_index().rename_axis("group").reset_index(name="stays")


def tidy(estimates: Mapping[str, Estimate], **keys: object) -> list[Row]:
    return [{**keys, "metric": metric, **estimate.summary()} for metric, estimate in estimates.items()]


def screening_metrics(labels: ArrayLike, scores: ArrayLike, flagged: ArrayLike, weights: Floats) -> dict[str, Floats]:
    return threshold_metrics(labels, flagged, weights) | ranking_metrics(labels, scores, weights)


def means(values: Mapping[str, ArrayLike], weights: Floats) -> dict[str, Floats]:
    totals = np.array([np.asarray(each, float) for each in values.values()]) @ weights
    return dict(zip(values, ratio(totals, weights.sum(axis=0)), strict=True))


def print_estimates(run: Run, title: str, table: pd.DataFrame, rows: str, columns: str, digits: int = 3) -> None:
    cells = table.assign(cell=with_interval(table, digits)).pivot(index=rows, columns=columns, values="cell")
    ordered = cells.loc[table[rows].unique(), table[columns].unique()].fillna("-")
    print_table(run, title, ordered.reset_index())
