"""The study's figures, with a panel for each task."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from hapi.studies import plots


def draw(curves: plots.Panels, tables: Mapping[str, pd.DataFrame]) -> dict[str, Figure]:
    calibration = _lines(tables["calibration"], "predicted", "Predicted risk", "Observed rate")
    for panel in calibration.axes:
        panel.axline((0, 0), slope=1, linestyle=":", color="grey")
    benefit = _lines(tables["net_benefit"], "threshold", "Risk threshold", "Net benefit")
    for panel in benefit.axes:
        top = max(panel.dataLim.ymax, 0.001)
        panel.set_ylim(-0.2 * top, 1.1 * top)
        panel.axhline(0, linestyle=":", color="grey")
    return {
        "roc": plots.roc_figure(curves),
        "precision_recall": plots.precision_recall_figure(curves),
        "calibration": calibration,
        "net_benefit": benefit,
    }


def _lines(table: pd.DataFrame, x: str, x_label: str, y_label: str) -> Figure:
    tasks = list(table["task"].unique())
    figure, panels = plots.figure_with_panels(tasks, x_label, y_label)
    for panel, task in zip(panels, tasks, strict=True):
        for name, rows in table[table["task"] == task].groupby("features", sort=False):
            panel.plot(rows[x], rows["value"], marker=".", label=name)
        panel.legend(frameon=False)
    return figure
