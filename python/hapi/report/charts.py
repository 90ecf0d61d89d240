"""The two charts that need axes, as images that the page embeds. They hold none of the user's text."""

import base64
import io

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import stats

from hapi.queries import Row

MAIN, SIGNAL, SOFT = "#17648a", "#b4451f", "#566672"
# Each pair of limits, with the chance beyond either one.
FUNNEL_LIMITS = {"95% limits": (0.025, "--"), "99.8% limits": (0.001, ":")}


def funnel(units: list[Row], total: Row) -> Row:
    """The image, with each unit under its number in the table, and the units that are or may be beyond its limits."""
    drawn = {n: unit for n, unit in enumerate(units, 1) if unit["charted_days"].value and "is_pool" not in unit}
    if len(drawn) < 2 or not total["cases"].value:
        return {"funnel": None, "above": [], "below": [], "undecided": []}
    overall = total["cases"].value / total["charted_days"].value
    sizes = [unit["charted_days"].value for unit in drawn.values()]
    days = np.geomspace(0.6 * min(sizes), 1.1 * max(sizes), 120)
    panel = _panel("Charted days")
    panel.axhline(1000 * overall, color=SOFT, linewidth=1, label="All units")
    for name, (tail, style) in FUNNEL_LIMITS.items():
        for chance, label in [(tail, name), (1 - tail, None)]:
            panel.plot(days, 1000 * _limit(chance, overall * days) / days, style, color=SOFT, linewidth=1, label=label)

    above, below, undecided, highest = [], [], [], overall
    for number, unit in drawn.items():
        size, cases = unit["charted_days"].value, unit["cases"]
        low, high = (_limit(chance, overall * size) for chance in (0.001, 0.999))
        # Rounding alone must not put a unit beyond a limit.
        above += [unit["name"]] * bool(cases.least > high)
        below += [unit["name"]] * bool(cases.most < low)
        undecided += [unit["name"]] * bool(cases.least <= high < cases.most)
        if cases.is_masked:
            panel.vlines(size, 0, 1000 * cases.most / size, color=MAIN, alpha=0.2, linewidth=9)
            panel.annotate(str(number), (size, 0), (0, 3), textcoords="offset points", size=8, ha="center")
        else:
            shape = {"boxstyle": "circle,pad=0.25", "color": SIGNAL if cases.least > high else MAIN}
            rate = cases.value / size
            panel.text(size, 1000 * rate, str(number), color="white", size=8, ha="center", va="center", bbox=shape)
            highest = max(highest, rate)
    panel.set_ylim(0, 1000 * max(1.25 * highest, 1.5 * overall))
    panel.xaxis.set_major_formatter("{x:,.0f}")
    return {"funnel": _image(panel), "above": above, "below": below, "undecided": undecided}


def control_chart(months: list[Row]) -> str:
    # By place, so that one mistyped year does not squeeze all the other months together.
    places = np.arange(len(months))
    rate, centre, lower, upper = (
        np.array([month[column].value for month in months])
        for column in ("per_1000_days", "centre_line", "lower_limit", "upper_limit")
    )
    panel = _panel("Month of onset")
    panel.plot(places, centre, color=SOFT, linewidth=1, label="All months")
    panel.step(places, upper, "--", where="mid", color=SOFT, linewidth=1, label="Control limits")
    panel.step(places, lower, "--", where="mid", color=SOFT, linewidth=1)
    panel.plot(places, rate, "o-", color=MAIN, markersize=4)
    is_outside = (rate > upper) | (rate < lower)
    panel.plot(places[is_outside], rate[is_outside], "o", color=SIGNAL)
    # A month with a handful of days has limits far above everything else.
    panel.set_ylim(0, 1.2 * max(rate.max(), np.median(upper), 1))
    ticks = places[:: len(places) // 6 + 1]
    panel.set_xticks(ticks, [f"{months[place]['month']:%Y-%m}" for place in ticks])
    return _image(panel)


def data_address(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _limit(chance: float, expected: np.ndarray | float) -> np.ndarray:
    """A Poisson quantile, interpolated between whole counts so that the limits are smooth."""
    count = stats.poisson.ppf(chance, expected)
    excess = (stats.poisson.cdf(count, expected) - chance) / stats.poisson.pmf(count, expected)
    return np.asarray(np.maximum(count - excess, 0))


def _panel(x_label: str) -> Axes:
    panel = Figure(figsize=(5.6, 3.6), layout="constrained").subplots()
    panel.set(xlabel=x_label, ylabel="Cases per 1,000 days")
    panel.spines[["top", "right"]].set_visible(False)
    return panel


def _image(panel: Axes) -> str:
    panel.legend(frameon=False, ncols=3, fontsize=9, loc="lower center", bbox_to_anchor=(0.5, 1))
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "hapi"}):
        panel.figure.figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    return data_address(file.getvalue(), "svg+xml")
