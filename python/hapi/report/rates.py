"""Rates of counts that may have been rounded. Those of quality.unit_rates would give the exact counts away."""

from dataclasses import dataclass

from scipy import stats

from hapi.report.masking import Count


@dataclass(frozen=True)
class Rate:
    value: float
    low: float
    high: float


def per_100(hits: Count | None, stays: Count | None) -> Rate | None:
    if not hits or not stays or hits.is_masked or not hits.value <= stays.value > 0:
        return None
    low, high = stats.binomtest(int(hits.value), int(stays.value)).proportion_ci()
    return Rate(100 * hits.value / stays.value, 100 * low, 100 * high)


def per_1000(cases: Count, days: Count | None) -> Rate | None:
    if not days or cases.is_masked or not days.value:
        return None
    low = stats.gamma.ppf(0.025, cases.value) if cases.value else 0
    return Rate(*(1000 * each / days.value for each in (cases.value, low, stats.gamma.ppf(0.975, cases.value + 1))))
