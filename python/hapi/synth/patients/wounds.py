"""Wounds: which a patient arrives with, which begin in hospital, and how each worsens or heals."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hapi.synth.draws import DAY, Array, between, chance, logistic, pick_one
from hapi.synth.patients.course import Days
from hapi.synth.patients.people import People
from hapi.synth.patients.stays import Stays
from hapi.synth.settings import Prevalence

# From least to most serious. A DTI or an unstageable wound hides a depth that is usually 3 or 4.
STAGES = ("1", "2", "dti", "unstageable", "3", "4")
HEALED = "healed"
UNSTAGED = "open"  # a wound that pressure did not cause has no stage

PRESSURE_SITES = {
    "coccyx": 36, "sacrum": 14, "left buttock": 9, "right buttock": 9, "left heel": 9, "right heel": 9,
    "left hip": 2, "right hip": 2, "occiput": 3, "left ear": 2, "left elbow": 2, "back": 2, "left ankle": 1,
}  # fmt: skip
OTHER_WOUND_SITES = {
    "skin tear": {"right forearm": 3, "left hand": 1, "left shin": 1},
    "abrasion": {"right knee": 2, "face": 1, "left elbow": 1},
    "excoriation": {"perineum": 3, "left buttock": 1, "right buttock": 1},
    "rash": {"groin": 2, "back": 1},
    "venous ulcer": {"left shin": 2, "left ankle": 1},
    "arterial ulcer": {"right foot": 2, "left ankle": 1},
}
STAGE_ON_ARRIVAL = {"1": 22, "2": 40, "dti": 8, "unstageable": 11, "3": 11, "4": 8}
STAGE_AT_ONSET = {"1": 38, "2": 46, "dti": 13, "unstageable": 3}

# Daily chances at an ordinary strain. Strain makes a wound worsen sooner and heal later.
WORSENS = {"1": {"2": 0.13, "dti": 0.015}, "2": {"3": 0.018, "unstageable": 0.014}, "3": {"4": 0.025}}
HEALS = {"1": 0.12, "2": 0.035, "dti": 0.015, "3": 0.003, UNSTAGED: 0.05}
# These show damage that was already there, so they are no worsening.
REVEALS = {"dti": {"unstageable": 0.05}, "unstageable": {"3": 0.03, "4": 0.025}}

ORDINARY_DAILY_HAZARD = 0.0019


@dataclass(frozen=True)
class Wound:
    stay: int
    kind: str  # 'pressure', or a key of OTHER_WOUND_SITES
    site: str
    is_present_on_admission: bool
    changes: list[tuple[int, str]]  # each time and the stage from then on; the first is its onset or arrival
    worsened_at: int | None
    debrided_at: int | None

    @property
    def is_pressure_injury(self) -> bool:
        return self.kind == "pressure"

    @property
    def began_at(self) -> int:
        return self.changes[0][0]

    @property
    def acquired_at(self) -> int | None:
        """When it began in hospital or, if the patient brought it, first worsened there."""
        return self.worsened_at if self.is_present_on_admission else self.began_at

    @property
    def worst_stage(self) -> str:
        return max((stage for _, stage in self.changes if stage in STAGES), key=STAGES.index, default=UNSTAGED)

    def stage_at(self, at: int) -> str | None:
        return next((stage for since, stage in reversed(self.changes) if since <= at), None)


def simulate_wounds(rng: Generator, people: People, stays: Stays, days: Days, prevalence: Prevalence) -> list[Wound]:
    """In order of stay and onset."""
    strain = _strain(people, stays, days)
    onsets = _pressure_onsets(rng, people, stays, days, strain, prevalence)
    onsets += _other_onsets(rng, people, stays, days)
    wounds = []
    taken: set[tuple[int, str]] = set()
    for stay, at, kind in sorted(onsets):
        site = pick_one(rng, OTHER_WOUND_SITES.get(kind, PRESSURE_SITES))
        if (stay, site) not in taken:
            taken.add((stay, site))
            wounds.append(_follow(rng, stays, days, strain, stay, at, kind, site))
    return wounds


def _strain(people: People, stays: Stays, days: Days) -> Array:
    """The log of each day's relative risk to the skin."""
    stay, states = days.stay, days.states
    since_surgery = days.began_at - stays.surgery_began_at[stay]
    return np.asarray(
        0.65 * states["immobility"]
        + 0.3 * states["hypoperfusion"]
        + 0.3 * states["undernutrition"]
        + 0.2 * states["moisture"]
        + 0.15 * states["frailty"]
        + 0.005 * (stays.age[stay] - 64)
        + 0.3 * people.is_male[stay]
        + 0.25 * stays.surgery_hours[stay] * ((since_surgery > 0) & (since_surgery < 4 * DAY))
        + 0.45 * people.skin_fragility[stay]
        - 2 * people.is_newborn[stay]
    )


def _pressure_onsets(
    rng: Generator, people: People, stays: Stays, days: Days, strain: Array, prevalence: Prevalence
) -> list[tuple[int, int, str]]:
    log_odds = -3.5 + 0.8 * people.frailty + 0.4 * stays.undernutrition + 0.4 * people.skin_fragility
    log_odds += 2.5 * people.illnesses["paralysis"] - stays.is_elective + np.log(prevalence.arrival_odds)
    arrives = chance(rng, logistic(log_odds)) & ~people.is_newborn
    arriving = np.repeat(np.flatnonzero(arrives), 1 + rng.poisson(0.7, arrives.sum()))

    # Care intensifies for those at the highest risk, so the hazard levels off.
    hazard = ORDINARY_DAILY_HAZARD * prevalence.injury_hazard * np.exp(np.minimum(strain, 2.8))
    day = np.flatnonzero(chance(rng, hazard * (days.ended_at - days.began_at) / DAY))
    stay = np.concatenate([arriving, days.stay[day]])
    at = np.concatenate([stays.admitted_at[arriving], between(rng, days.began_at[day] + 1, days.ended_at[day])])
    return [(int(s), int(t), "pressure") for s, t in zip(stay, at, strict=True)]


def _other_onsets(rng: Generator, people: People, stays: Stays, days: Days) -> list[tuple[int, int, str]]:
    has_poor_vessels = people.illnesses["vascular_disease"] | people.illnesses["diabetes"]
    on_arrival = {
        "abrasion": np.where(stays.condition == "trauma", 0.5, 0.01),
        "venous ulcer": 0.03 * logistic(people.frailty),
        "arterial ulcer": 0.05 * has_poor_vessels,
    }
    daily = {
        "skin tear": 0.01 * logistic(days.states["frailty"]),
        "excoriation": 0.016 * logistic(2 * days.states["moisture"] - 1),
        "rash": 0.006 * logistic(days.states["moisture"]),
    }
    onsets = [
        (int(stay), int(stays.admitted_at[stay]), kind)
        for kind, probability in on_arrival.items()
        for stay in np.flatnonzero(chance(rng, probability) & ~people.is_newborn)
    ]
    for kind, probability in daily.items():
        day = np.flatnonzero(chance(rng, probability * (days.ended_at - days.began_at) / DAY))
        times = between(rng, days.began_at[day] + 1, days.ended_at[day])
        onsets += [(int(stay), int(at), kind) for stay, at in zip(days.stay[day], times, strict=True)]
    return onsets


def _follow(
    rng: Generator, stays: Stays, days: Days, strain: Array, stay: int, began_at: int, kind: str, site: str
) -> Wound:
    """Step a wound through the rest of its stay, about a day at a time."""
    admitted_at = int(stays.admitted_at[stay])
    on_arrival = began_at == admitted_at
    stage = pick_one(rng, STAGE_ON_ARRIVAL if on_arrival else STAGE_AT_ONSET) if kind == "pressure" else UNSTAGED
    changes, worsened_at, debrided_at = [(began_at, stage)], None, None
    at = began_at
    while stage != HEALED and (at := at + int(rng.integers(DAY // 2, 3 * DAY // 2))) < stays.discharged_at[stay]:
        pace = np.exp(0.4 * np.clip(strain[days.first_row[stay] + (at - admitted_at) // DAY] - 1, -2, 2))
        worsens = {worse: daily * pace for worse, daily in WORSENS.get(stage, {}).items()}
        heals = 0 if kind.endswith("ulcer") else HEALS.get(stage, 0) / pace
        moves = worsens | REVEALS.get(stage, {}) | {HEALED: heals}
        if rng.random() >= sum(moves.values()):
            continue
        previous, stage = stage, pick_one(rng, moves)
        changes.append((at, stage))
        if stage in worsens:
            worsened_at = worsened_at or at
        if previous == "unstageable":
            debrided_at = at
    return Wound(stay, kind, site, on_arrival, changes, worsened_at, debrided_at)
