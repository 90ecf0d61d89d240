"""A study's results in the terminal."""

import math

import pandas as pd
from rich import box
from rich.table import Table

from hapi.studies.runs import SYNTHETIC_NOTICE, Run
from hapi.terminal import console


def with_interval(frame: pd.DataFrame, digits: int = 3) -> list[str]:
    """Each row's `value`, `low` and `high` as one cell."""
    return [
        "-" if math.isnan(value) else f"{value:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
        for value, low, high in zip(frame["value"], frame["low"], frame["high"], strict=True)
    ]


def print_table(run: Run, title: str, frame: pd.DataFrame) -> None:
    mark = " [SYNTHETIC]" if run.build.is_synthetic else ""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for name in frame.columns:
        table.add_column(str(name), overflow="fold")
    for row in frame.itertuples(index=False):
        table.add_row(*map(_cell, row))
    console().print(f"\n{title}{mark}", style="bold")
    console().print(table)


def print_ending(run: Run) -> None:
    """What a reader must know about the results, and where they are."""
    print()
    for note in [SYNTHETIC_NOTICE] * run.build.is_synthetic + list(run.notes):
        print(f"- {note}")
    print(f"\nResults are in {run.folder}")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "-" if math.isnan(value) else f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) and not isinstance(value, bool) else str(value)
