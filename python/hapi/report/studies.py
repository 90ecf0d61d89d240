"""Any study's run folder, as tables. A table with ids or with words from notes is never shown."""

import math
import re
from itertools import takewhile

import numpy as np
import pandas as pd

from hapi.queries import Row
from hapi.report.charts import data_address
from hapi.report.methods import methods
from hapi.studies.runs import Run

ESTIMATE = ["value", "low", "high"]
PRIVATE_COLUMNS = {"hadm_id", "subject_id", "word"}
# The tables that are about a whole test set. The others count subgroups, bins or steps.
MAIN_TABLES = ("metrics", "daily_metrics", "odds_ratios")
COMPARISONS = ("comparisons", "differences", "cross_definition")
# These are no ratio of two counts.
SAFE_METRICS = {"auroc", "auprc", "calibration_slope", "calibration_intercept"}
SHARES = {"sensitivity", "specificity", "ppv", "accuracy", "f1"}
# Well above the mask, since an interval gives only a rough count.
FEWEST_BEHIND_A_SHARE = 25
MOST_ROWS, MOST_METRICS = 400, 5
WITHHELD = "masked"


def study(run: Run, is_masked: bool) -> Row:
    names = [name for name, columns in run.tables.items() if not PRIVATE_COLUMNS & columns.keys()]
    if is_masked:
        names = [name for name in names if name in MAIN_TABLES + COMPARISONS and {*ESTIMATE} <= run.tables[name].keys()]
    tables = []
    for name in sorted(names, key=lambda name: name not in MAIN_TABLES):
        frame = run.table(name).drop(columns=["is_synthetic", "is_proxy"], errors="ignore")
        parts = _estimates(name, frame, is_masked) if {*ESTIMATE} <= {*frame.columns} else [frame.map(_cell)]
        if shown := [_as_table(part) for part in parts if len(part)]:
            tables.append({"name": _words(name), "is_main": name in MAIN_TABLES, "parts": shown})
    # A curve has a step for each case.
    figures = {} if is_masked else {_words(name): (run.folder / f"{name}.png").read_bytes() for name in run.figures}
    return {
        "title": _words(run.study),
        "finished_on": str(run.finished_at)[:10],
        "methods": methods(run),
        "notes": [*filter(None, map(_before_any_count, run.notes))] if is_masked else run.notes,
        "tables": tables,
        "figures": {name: data_address(content, "png") for name, content in figures.items()},
    }


def _estimates(name: str, frame: pd.DataFrame, is_masked: bool) -> list[pd.DataFrame]:
    """A row for each model and a column for each metric, a few metrics at a time."""
    frame = frame if "metric" in frame else frame.assign(metric="estimate")
    texts = frame.select_dtypes(exclude=["number", "bool"]).columns.drop("metric")
    numbers = [column for column in frame if frame[column].dtype.kind == "i" or column in ("threshold", "predicted")]
    keys = [*texts] if is_masked else [*texts, *numbers]
    by_model: dict[tuple[str, ...], dict[str, str]] = {}
    for model, rows in frame.groupby([frame[key].map(_cell) for key in keys] or np.zeros(len(frame)), sort=False):
        cells = {row["metric"]: _with_interval(2 if is_masked else 3, *row[ESTIMATE]) for _, row in rows.iterrows()}
        by_model[tuple(map(str, model)) if keys else ()] = _masked(name, rows, cells) if is_masked else cells
    models, results = pd.DataFrame(list(by_model), columns=keys), pd.DataFrame(list(by_model.values())).fillna("")
    starts = range(0, len(results.columns), MOST_METRICS)
    return [pd.concat([models, results.iloc[:, start : start + MOST_METRICS]], axis=1) for start in starts]


def _masked(table: str, rows: pd.DataFrame, cells: dict[str, str]) -> dict[str, str]:
    """A model's shares are masked together, because each follows from the others."""
    if table == "odds_ratios":
        return cells
    shares = rows[rows["metric"].isin(SHARES if table in MAIN_TABLES else [])]
    is_safe = all(_has_many_behind_it(*estimate) for estimate in shares[ESTIMATE].to_numpy())
    shown = {metric: cells[metric] if is_safe else WITHHELD for metric in shares["metric"]}
    return {metric: cell for metric, cell in cells.items() if metric in SAFE_METRICS} | shown


def _has_many_behind_it(share: float, low: float, high: float) -> bool:
    """A sensitivity of 0.43 may be 3 of 7. The width of its interval shows about how many stays lie behind it."""
    if not high > low:
        return False
    stays = share * (1 - share) / ((high - low) / (2 * 1.96)) ** 2
    return stays * min(share, 1 - share) >= FEWEST_BEHIND_A_SHARE


def _before_any_count(note: str) -> str:
    """The sentences up to the first with a number that is neither hours nor part of a definition's name."""
    sentences = re.split(r"(?<=\.)\s+", note)
    return " ".join(takewhile(lambda each: not re.search(r"\d", re.sub(r"\d+ h\b|\w+_v\d+", "", each)), sentences))


def _with_interval(digits: int, value: float, low: float, high: float) -> str:
    if math.isnan(value):
        return ""
    return f"{value:.{digits}f}" + ("" if math.isnan(low) else f" ({low:.{digits}f} to {high:.{digits}f})")


def _as_table(frame: pd.DataFrame) -> Row:
    rows = frame.head(MOST_ROWS).to_numpy().tolist()
    return {"headings": [_words(column) for column in frame.columns], "rows": rows, "is_cut": len(frame) > len(rows)}


def _cell(value: object) -> str:
    if value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return ""
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _words(name: str) -> str:
    return name.upper() if name in ("auroc", "auprc", "ppv", "roc") else re.sub("[_-]", " ", name).capitalize()
