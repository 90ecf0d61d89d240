"""The chart's wound slots: stage, site and type, as ICU nurses fill them in."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import chance, duration, pick_one
from hapi.synth.mimic_iii.flowsheet import ENTRY_SCHEMA, Rounds
from hapi.synth.mimic_iii.record import Record
from hapi.synth.patients.wounds import HEALED, Wound

# The stage and site item of each slot; MetaVision adds the wound's type.
CAREVUE_SLOTS = ((551, 576), (552, 554), (553, 577))
METAVISION_SLOTS = tuple(
    zip(
        (224631, *range(224965, 224972), 227618, 227619),
        (224032, *range(224930, 224937), 227606, 227607),
        (224561, *range(224944, 224951), 227612, 227613),
        strict=True,
    )
)
COVERED = "covered"
NO_STAGE = "none"
CAREVUE_STAGES: dict[str, dict[str, float]] = {
    "1": {"Red, Unbroken": 4, "Intact,Color Chg": 1},
    "2": {"Through Dermis": 4, "Part. Thickness": 1},
    "3": {"Through Fascia": 3, "Full Thickness": 1},
    "4": {"To Bone": 1},
    "dti": {"Deep Tiss Injury": 1},
    "unstageable": {"Unable to Stage": 1},
    COVERED: {"Other/Remarks": 1},
    NO_STAGE: {"Other/Remarks": 1},
}
METAVISION_STAGES = {
    "1": "Red; unbroken",
    "2": "Partial thickness skin loss through epidermis and/or dermis;"
    " ulcer may present as an abrasion, blister, or shallow crater",
    "3": "Full thickness skin loss that may extend down to underlying fascia; ulcer may have tunneling or undermining",
    "4": "Full thickness skin loss with damage to muscle, bone, or supporting structures;"
    " tunneling or undermining may be present",
    "dti": "Deep tissue injury",
    "unstageable": "Unable to stage; wound is covered with eschar",
    COVERED: "Unable to assess; dressing not removed",
    NO_STAGE: "Not applicable",
}
MISREAD_AS = {"1": "2", "2": "1", "3": "2", "4": "3", "dti": "1", "unstageable": "3"}
SITES = {
    "coccyx": "Coccyx",
    "sacrum": "Sacrum",
    "left buttock": "Gluteal, Left",
    "right buttock": "Gluteal, Right",
    "left heel": "Heel, Left",
    "right heel": "Heel, Right",
    "left hip": "Hip, Left",
    "right hip": "Hip, Right",
    "occiput": "Occiput",
    "left ear": "Ear, Left",
    "left elbow": "Elbow, Left",
    "back": "Back",
    "left ankle": "Ankle, Medial-L",
    "right forearm": "Arm, Right Lower",
    "left hand": "Hand, Left",
    "left shin": "Leg, Left Lower",
    "right knee": "Knee, Right",
    "face": "Facial",
    "perineum": "Perineum",
    "groin": "Groin, Left",
    "right foot": "Foot, Right",
}
NEIGHBOURING_SITES = {
    "coccyx": "Sacrum",
    "sacrum": "Coccyx",
    "left buttock": "Coccyx",
    "right buttock": "Gluteal, Left",
    "groin": "Groin, Right",
}
TYPES = {
    "pressure": "Pressure ulcer",
    "skin tear": "Skin tear",
    "abrasion": "Abrasion",
    "excoriation": "Excoriation",
    "rash": "Rash",
    "venous ulcer": "Vascular wound; venous",
    "arterial ulcer": "Vascular wound; arterial",
}

Entry = tuple[int, str, int | None]  # item, value and number


def skin_entries(rng: Generator, record: Record) -> pl.DataFrame:
    """Flowsheet entries, with `is_mistake` set on stages entered for the wrong patient."""
    rounds = Rounds.every(8, rng, record)
    rounds = rounds[chance(rng, 0.85, len(rounds)) & ~record.cohort.people.is_newborn[rounds.stay]]
    rows = []

    def enter(row: int, entry: Entry, is_mistake: bool = False) -> None:
        rows.append((rounds.visit[row], rounds.at[row], rounds.stored_at[row], *entry, None, is_mistake))

    for visit, stay in enumerate(record.cohort.icu.stay):
        if stay not in record.cohort.wounds:
            continue
        on_rounds = np.flatnonzero(rounds.visit == visit)
        is_metavision = bool(record.is_metavision[stay])
        # Slots are handed out afresh in each ICU stay, so a wound can change its slot.
        free_slots = list(METAVISION_SLOTS if is_metavision else CAREVUE_SLOTS)
        for wound in record.cohort.wounds[stay]:
            noticed_at = wound.began_at + duration(rng, 300 if rng.random() < 0.85 else 2400, 0.9, 1)[0]
            if wound.is_present_on_admission and rng.random() < 0.7:
                noticed_at = wound.began_at
            seen = on_rounds[rounds.at[on_rounds] >= noticed_at]
            is_open = len(seen) and wound.stage_at(rounds.at[seen[0]]) != HEALED
            if is_open and free_slots and rng.random() < _charted_share(wound, is_metavision):
                for position, entry in _chart_wound(rng, wound, free_slots.pop(0), rounds.at[seen].tolist()):
                    enter(seen[position], entry)

    for row in np.flatnonzero(chance(rng, np.where(rounds.system, 0.002, 0.0003))):
        slot = (METAVISION_SLOTS if rounds.system[row] else CAREVUE_SLOTS)[0]
        enter(int(row), _stage_entry(rng, slot, pick_one(rng, {"1": 1, "2": 3, "3": 1})), is_mistake=True)
    return pl.DataFrame(rows, schema=dict(ENTRY_SCHEMA) | {"is_mistake": pl.Boolean}, orient="row")


def _charted_share(wound: Wound, is_metavision: bool) -> float:
    if wound.is_pressure_injury:
        return 0.8 if wound.worst_stage == "1" else 0.95
    return 0.8 if is_metavision else 0.1  # CareVue's slots are meant for pressure sores alone


def _chart_wound(rng: Generator, wound: Wound, slot: tuple[int, ...], times: list[int]) -> Iterator[tuple[int, Entry]]:
    """Each entry, with the position of its time."""
    # Each nurse copies the one before, so these habits last.
    sites, types = [SITES[wound.site]], [TYPES[wound.kind]]
    if wound.site in NEIGHBOURING_SITES and rng.random() < 0.25:
        sites.append(NEIGHBOURING_SITES[wound.site])
    if wound.is_pressure_injury and rng.random() < 0.15:
        types = [*types[: rng.random() < 0.7], pick_one(rng, {"Excoriation": 3, "Abrasion": 1, "Blister": 1})]
    supposed_stage = pick_one(rng, {NO_STAGE: 7, "1": 1, "2": 2})  # for a wound that should have none
    stage_share = 0.75 if wound.is_pressure_injury else 0.4

    for position, at in enumerate(times):
        stage = wound.stage_at(at)
        if stage == HEALED:
            if rng.random() < 0.5:
                yield position, _stage_entry(rng, slot, NO_STAGE)
            return
        yield from ((position, (slot[1], site, None)) for site in sites)
        if slot in METAVISION_SLOTS and rng.random() < 0.8:
            yield from ((position, (slot[2], name, None)) for name in types)
        if rng.random() < stage_share:
            luck = rng.random()
            if stage not in MISREAD_AS:
                stage = supposed_stage
            elif luck < 0.08:
                stage = COVERED if luck < 0.04 else MISREAD_AS[stage]
            yield position, _stage_entry(rng, slot, stage)


def _stage_entry(rng: Generator, slot: tuple[int, ...], stage: str) -> Entry:
    if slot in CAREVUE_SLOTS:
        return slot[0], pick_one(rng, CAREVUE_STAGES[stage]), None
    return slot[0], METAVISION_STAGES[stage], int(stage) if stage.isdigit() else 0
