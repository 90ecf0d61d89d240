"""Draws a stratified sample of stays."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping

import duckdb
import numpy as np

from hapi.errors import HapiError
from hapi.queries import Row, rows
from hapi.review.sample import Item, Sample, Stratum

AGREED_CASES = "agreed cases"
AGREED_CONTROLS = "agreed controls"
UNPUBLISHED_CASES = "cases only under unpublished definitions"
RARE_PATTERNS = "rare patterns"
# With fewer, one unanswered stay would leave a stratum unknown.
FEWEST_IN_STRATUM = 2


def draw_sample(
    connection: duckdb.DuckDBPyConnection, disagreements: int, cases: int, controls: int, seed: int
) -> Sample:
    # A definition that excludes every stay, as Sotoodeh does without notes, disagrees with nobody.
    definitions = rows(
        connection,
        """
        select definition || '_v' || version as name, is_published from comparison.definition_summary
        where cases + controls > 0 order by display_order
        """,
    )
    if not definitions:
        raise HapiError("Every definition excludes every stay of this build, so there is nothing to review.")
    names = [each["name"] for each in definitions]
    published = [each["name"] for each in definitions if each["is_published"]]
    groups: dict[str, list[Row]] = defaultdict(list)
    for stay in rows(connection, f"select hadm_id, {', '.join(names)} from comparison.stay_statuses order by hadm_id"):
        if pattern := _pattern(stay, names, published):
            groups[pattern].append(stay)

    agreed = {name: groups.pop(name) for name in (AGREED_CASES, AGREED_CONTROLS) if name in groups}
    disputed = _with_rare_patterns_pooled(groups, disagreements)
    sizes = in_proportion({name: len(stays) for name, stays in disputed.items()}, disagreements)
    sizes |= {AGREED_CASES: cases, AGREED_CONTROLS: controls}

    random = np.random.default_rng(seed)
    strata, drawn = [], []
    for name, stays in (disputed | agreed).items():
        size = min(sizes[name], len(stays))
        strata.append(Stratum(name, len(stays), {view: sorted({stay[view] for stay in stays}) for view in names}))
        drawn += [(stays[place], name, len(stays) / size) for place in random.choice(len(stays), size, replace=False)]
    # In the order drawn, a reviewer could tell the strata apart.
    drawn = [drawn[place] for place in random.permutation(len(drawn))]
    mark = hashlib.sha256(repr(drawn).encode()).hexdigest()[:4].upper()
    items = [
        Item(f"R{mark}-{number:03}", stay["hadm_id"], name, weight, {view: stay[view] for view in names})
        for number, (stay, name, weight) in enumerate(drawn, 1)
    ]
    [build] = rows(connection, "select build_id, is_synthetic from quality.build_info limit 1")
    return Sample(build["build_id"], build["is_synthetic"], seed, names, strata, items)


def in_proportion(populations: Mapping[str, int], wanted: int) -> dict[str, int]:
    """Each place goes to the stratum that is furthest below its share."""
    total = sum(populations.values())
    sizes = {name: min(FEWEST_IN_STRATUM, stays) for name, stays in populations.items()}
    while sum(sizes.values()) < min(wanted, total):
        sizes[max(sizes, key=lambda name: populations[name] * min(wanted / total, 1) - sizes[name])] += 1
    return sizes


def _pattern(stay: Row, names: list[str], published: list[str]) -> str | None:
    callers = [name for name in published if stay[name] == "case"]
    if callers:
        return AGREED_CASES if callers == published else f"cases under {' + '.join(callers)}"
    statuses = {stay[name] for name in names}
    return UNPUBLISHED_CASES if "case" in statuses else AGREED_CONTROLS if "control" in statuses else None


def _with_rare_patterns_pooled(patterns: Mapping[str, list[Row]], wanted: int) -> dict[str, list[Row]]:
    """A pattern too rare for a share of its own must still have a chance of being drawn."""
    total = sum(map(len, patterns.values()))
    strata: dict[str, list[Row]] = defaultdict(list)
    for name, stays in sorted(patterns.items(), key=lambda pattern: (-len(pattern[1]), pattern[0])):
        strata[name if wanted >= total or len(stays) * wanted / total >= FEWEST_IN_STRATUM else RARE_PATTERNS] += stays
    return strata
