"""Figures for a run folder. They are drawn without pyplot, so they need no display."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve, roc_curve

from hapi.studies.arrays import Floats

# Okabe and Ito's colours, which people with colour blindness can tell apart.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
GRID = np.linspace(0, 1, 501)

# A curve's labels and scores on each test set, by the curve's name, by the panel's title.
Panels = Mapping[str, Mapping[str, Sequence[tuple[ArrayLike, ArrayLike]]]]


def figure_with_panels(titles: Sequence[str], x_label: str, y_label: str) -> tuple[Figure, list[Axes]]:
    columns = min(len(titles), 3)
    rows = -(-len(titles) // columns)
    figure = Figure(figsize=(max(6, 4.6 * columns), 4.6 * rows), layout="constrained")
    panels = [figure.add_subplot(rows, columns, place + 1) for place in range(len(titles))]
    for panel, title in zip(panels, titles, strict=True):
        panel.set(title=title, xlabel=x_label, ylabel=y_label)
        panel.set_prop_cycle(color=COLOURS)
        panel.spines[["top", "right"]].set_visible(False)
    return figure, panels


def roc_figure(panels: Panels) -> Figure:
    """Each curve is the mean over its test sets."""
    figure, axes = figure_with_panels(list(panels), "False positive rate", "Sensitivity")
    for panel, curves in zip(axes, panels.values(), strict=True):
        for name, test_sets in curves.items():
            panel.plot(GRID, np.mean([_sensitivities(*each) for each in test_sets], axis=0), label=name)
        panel.plot([0, 1], [0, 1], ":", color="grey", label="chance")
        panel.legend(frameon=False, loc="lower right")
    return figure


def precision_recall_figure(panels: Panels) -> Figure:
    """Each curve is the mean over its test sets."""
    figure, axes = figure_with_panels(list(panels), "Recall", "Precision")
    for panel, curves in zip(axes, panels.values(), strict=True):
        for name, test_sets in curves.items():
            panel.plot(GRID, np.mean([_precisions(*each) for each in test_sets], axis=0), label=name)
        prevalence = np.mean([np.asarray(labels).mean() for labels, _ in next(iter(curves.values()))])
        panel.axhline(float(prevalence), linestyle=":", color="grey", label="chance")
        panel.set_ylim(0, 1.02)
        panel.legend(frameon=False, loc="upper right")
    return figure


def _sensitivities(labels: ArrayLike, scores: ArrayLike) -> Floats:
    false_positive_rates, sensitivities, _ = roc_curve(labels, scores)
    return np.asarray(np.interp(GRID, false_positive_rates, sensitivities))


def _precisions(labels: ArrayLike, scores: ArrayLike) -> Floats:
    """The precision at which each recall is first reached: a straight line between two points would flatter."""
    precisions, recalls, _ = precision_recall_curve(labels, scores)
    return np.asarray(precisions[-2::-1][np.searchsorted(recalls[-2::-1], GRID.clip(1e-9))])
