"""Gives the stays without an event note durations like those with one, so that length does not give the label away."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from hapi.errors import HapiError
from hapi.studies.arrays import Floats

CANDIDATES = ("expon", "gamma", "lognorm", "weibull_min", "fisk")
FEWEST_DURATIONS = 10


@dataclass(frozen=True)
class Matching:
    hours: Floats
    # One row for each candidate, the chosen one first: distribution, shape, scale, chi_square.
    fits: pd.DataFrame


def match_durations(event_hours: Floats, hours_to_discharge: Floats, random: np.random.Generator) -> Matching:
    """A duration for each of `hours_to_discharge`: the sample of the same rank, or the stay's own if that is less."""
    if len(np.unique(event_hours)) < FEWEST_DURATIONS:
        raise HapiError(
            f"Too few cases: {len(event_hours)} stays have a note before a pressure injury event, and matching "
            f"their durations needs {FEWEST_DURATIONS} different ones. Build a larger extract, "
            "or try the study on a cohort from `hapi synth`."
        )
    fitted = {name: _fit(name, event_hours) for name in CANDIDATES}
    fits = pd.DataFrame(
        {
            "distribution": name,
            "shape": fit.args[0] if len(fit.args) == 3 else np.nan,
            "scale": fit.args[-1],
            "chi_square": _chi_square(fit, event_hours),
        }
        for name, fit in fitted.items()
    ).sort_values("chi_square", kind="stable", ignore_index=True)
    samples = np.sort(fitted[fits["distribution"][0]].rvs(len(hours_to_discharge), random_state=random))
    ranks = stats.rankdata(hours_to_discharge, method="ordinal").astype(int) - 1
    return Matching(np.minimum(samples[ranks], hours_to_discharge), fits)


def compare_durations(event_hours: Floats, others: dict[str, Floats]) -> pd.DataFrame:
    """Each group's quartiles, and its Kolmogorov-Smirnov distance from the stays with an event."""
    return pd.DataFrame(
        {"group": group, "stays": len(hours), "mean_hours": hours.mean()}
        | dict(zip(("q1_hours", "median_hours", "q3_hours"), np.percentile(hours, [25, 50, 75]), strict=True))
        | {"ks_distance": stats.ks_2samp(event_hours, hours, method="asymp").statistic}
        for group, hours in ({"with an event": event_hours} | others).items()
        if len(hours)
    )


def _fit(name: str, hours: Floats) -> stats.distributions.rv_frozen:
    family = getattr(stats, name)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        # Starting at zero keeps every sample positive.
        return family(*family.fit(hours, floc=0))


def _chi_square(fit: stats.distributions.rv_frozen, hours: Floats) -> float:
    """Over bins that hold equally many stays, and at least five."""
    edges = np.unique(np.quantile(hours, np.linspace(0, 1, min(20, len(hours) // 5) + 1)[1:-1]))
    observed = np.bincount(np.searchsorted(edges, hours), minlength=len(edges) + 1)
    expected = np.maximum(len(hours) * np.diff([0, *fit.cdf(edges), 1]), 1e-9)
    return float(((observed - expected) ** 2 / expected).sum())
