"""A stay as a page, with its timeline drawn."""

from collections import defaultdict
from pathlib import Path

from hapi.explain.stay import LIMIT_HOURS, LINE, Entry, Stay
from hapi.pages import write_page

LANES = {"unit": "Moves", "chart": "Other chart entries", "mention": "Mentions", "keyword": "Published keywords"}
LETTERS = {"deep tissue injury": "D", "unstageable": "U", "covered": "C", "healed": "H", "mucosal": "M"}
LEFT, WIDTH = 140, 880
# The lines crowd the start of a long stay, so the time up to the last of them keeps this much of the width.
EARLY_SHARE = 0.35


def write_stay(stay: Stay, path: Path) -> None:
    timed = [entry for entry in stay.entries if entry.hours_since_admission is not None]
    hours = [entry.hours_since_admission or 0 for entry in timed]
    start, bend, end = min([0, *hours]), LIMIT_HOURS[-1], max([LIMIT_HOURS[-1] + 1, *hours])
    early = max(EARLY_SHARE, (bend - start) / (end - start))

    def x(hour: float) -> float:
        late_share = max(hour - bend, 0) / (end - bend) * (1 - early)
        return round(LEFT + WIDTH * ((min(hour, bend) - start) / (bend - start) * early + late_share), 1)

    lanes = defaultdict(list)
    for entry in sorted(timed, key=lambda entry: (entry.kind, entry.wound_number or 0)):
        if entry.kind != LINE:
            lane = f"Wound {entry.wound_number}" if entry.wound_number else LANES[entry.kind]
            lanes[lane].append({"entry": entry, "letter": _letter(entry), "is_passed_over": _is_passed_over(entry)})
    write_page(
        path,
        "explanation.html",
        stay=stay,
        lanes=lanes,
        limits=LIMIT_HOURS,
        lines=[entry for entry in timed if entry.kind == LINE],
        is_compressed=early == EARLY_SHARE,
        x=x,
        is_synthetic=stay.facts["is_synthetic"],
    )


def _letter(entry: Entry) -> str:
    return LETTERS.get(entry.stage or "", (entry.stage or "").removeprefix("stage "))


def _is_passed_over(entry: Entry) -> bool:
    return entry.kind in ("mention", "keyword") and not (entry.reading or "").startswith(("affirmed", "counts"))
