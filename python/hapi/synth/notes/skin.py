"""What a note says about the skin: wounds that are there, and mentions of ulcers that are not."""

import random
import textwrap

from hapi.synth.draws import DAY, Array, logistic
from hapi.synth.notes.language import fill, phrases
from hapi.synth.patients.cohort import Cohort
from hapi.synth.patients.wounds import HEALED, Wound

# How often each form of note mentions an open wound.
MENTION_SHARE = {"nursing": 0.55, "physician": 0.25, "nutrition": 0.6, "discharge": 0.55}
STAGE_NAMES = {"1": "{1|I}", "2": "{2|II}", "3": "{3|III}", "4": "{4|IV}"}
SUMMARY_LINE_WIDTH = 64


def describe_skin(rng: random.Random, cohort: Cohort, form: str, stay: Array, at: Array) -> list[str]:
    risk = logistic(cohort.days.states["immobility"][cohort.day_of(stay, at)] - 1)
    frailty = logistic(cohort.people.frailty[stay] - 1)
    texts = []
    for row, time, at_risk, frail in zip(stay.tolist(), at.tolist(), risk.tolist(), frailty.tolist(), strict=True):
        wounds = [wound for wound in cohort.wounds.get(row, []) if wound.began_at <= time]
        said = [
            _of_wound(rng, wound, form, time)
            for wound in wounds
            if rng.random() < MENTION_SHARE[form] * (0.5 if wound.stage_at(time) == "1" else 1)
        ]
        if not any(wound.is_pressure_injury and wound.stage_at(time) != HEALED for wound in wounds):
            said += _of_no_injury(rng, form, at_risk, frail)
        text = " ".join(filter(None, said))
        # Summaries are hard-wrapped, which can split a term over two lines.
        texts.append((textwrap.fill(text, SUMMARY_LINE_WIDTH) if form == "discharge" else text) + "\n" * bool(text))
    return texts


def _of_wound(rng: random.Random, wound: Wound, form: str, at: int) -> str:
    stage = wound.stage_at(at) or ""
    if stage == HEALED:
        is_news = form == "discharge" or at - wound.changes[-1][0] < 2 * DAY
        return _say(rng, "healed", site=wound.site) if wound.is_pressure_injury and is_news else ""
    if not wound.is_pressure_injury:
        return _say(rng, "other_wound", site=wound.site, kind=wound.kind)
    if rng.random() < (0.6 if stage == "1" else 0.2):
        return _say(rng, "unnamed_redness" if stage == "1" else "unnamed_wound", site=wound.site)
    if stage not in STAGE_NAMES:
        return _say(rng, stage, site=wound.site)

    is_news = form == "discharge" or at - wound.began_at < 2 * DAY
    if wound.worsened_at and 0 <= at - wound.worsened_at < 2 * DAY:
        kind = "worsened"
    elif is_news and rng.random() < 0.6:
        kind = "on_admission" if wound.is_present_on_admission else "new"
    else:
        kind = "affirmed"
    return _say(rng, kind, site=wound.site, stage=fill(STAGE_NAMES[stage], rng))


def _of_no_injury(rng: random.Random, form: str, risk: float, frailty: float) -> list[str]:
    shares = {
        "intact": 0.4,
        "negated": 0.003,
        "template": 0.006 * (form == "physician"),
        "preventive": 0.006 * risk,
        "historical": 0.008 * frailty * (form != "nursing"),
        "family": 0.002 * (form != "nursing"),
    }
    return [_say(rng, kind) for kind, share in shares.items() if rng.random() < share]


def _say(rng: random.Random, kind: str, /, **facts: str) -> str:
    templates = phrases()["skin"][kind]
    sentence = fill(templates[int(rng.random() * len(templates))], rng, **facts)
    return sentence[0].upper() + sentence[1:]
