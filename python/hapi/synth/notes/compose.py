"""Write many notes of one form at once."""

import random

import numpy as np
from numpy.random import Generator

from hapi.synth.draws import Array, logistic
from hapi.synth.notes.forms import BY_STATE, FORMS, Section
from hapi.synth.notes.language import sentences
from hapi.synth.notes.skin import describe_skin
from hapi.synth.patients.cohort import Cohort
from hapi.synth.patients.physiology import measure


def compose(rng: Generator, cohort: Cohort, form: str, stay: Array, at: Array, length: float) -> list[str]:
    """One note for each stay and time. It tells only of the patient up to that day."""
    if not len(stay):
        return []
    day = cohort.day_of(stay, at)
    wordiness = length * rng.lognormal(-0.08, 0.4, len(stay))
    pieces: list[Array] = []  # one row for each note, and one column for each sentence that it may have
    for section in FORMS[form]:
        if section.heading:
            heading = f"\n{section.heading}\n" if pieces else f"{section.heading}\n"
            pieces.append(np.full((len(stay), 1), heading, dtype=object))
        if section.topic == "vitals":
            pieces.append(_column(_vitals(rng, cohort, day)))
        elif section.topic == "skin":
            writer = random.Random(int(rng.integers(2**63)))
            pieces.append(_column(describe_skin(writer, cohort, form, stay, at)))
        else:
            count = np.maximum(int(section.sentences >= 1), rng.poisson(section.sentences * wordiness))
            is_used = np.arange(count.max()) < count[:, None]
            block = np.full(is_used.shape, "", dtype=object)
            block[is_used] = _draw_sentences(rng, cohort, section, np.repeat(day, count))
            pieces.append(block)
    notes = ["".join(row) for row in np.hstack(pieces).tolist()]
    shouts = rng.random(len(notes)) < (0.2 if form == "nursing" else 0)
    return [note.upper() if shout else note for note, shout in zip(notes, shouts, strict=True)]


def _draw_sentences(rng: Generator, cohort: Cohort, section: Section, day: Array) -> Array:
    choice: Array
    if section.topic == "condition":
        names, choice = np.unique(cohort.stays.condition, return_inverse=True)
        topics, choice = names.tolist(), choice[cohort.days.stay[day]]
    elif section.topic in BY_STATE:
        is_ill = rng.random(len(day)) < logistic(1.2 * cohort.days.states[BY_STATE[section.topic]][day] - 0.7)
        topics, choice = [f"{section.topic}_well", f"{section.topic}_ill"], is_ill
    else:
        topics, choice = [section.topic], np.zeros(len(day))
    drawn = np.empty(len(day), dtype=object)
    for index, topic in enumerate(topics):
        stock, is_chosen = sentences(topic), choice == index
        drawn[is_chosen] = stock[rng.integers(0, len(stock), is_chosen.sum())]
    return drawn


def _vitals(rng: Generator, cohort: Cohort, day: Array) -> list[str]:
    names = ("heart_rate", "systolic_pressure", "respiratory_rate", "spo2")
    readings = [measure(rng, name, cohort.levels[name][day]).astype(int).tolist() for name in names]
    return [f"HR {hr}, SBP {sbp}, RR {rr}, sat {sat}%. " for hr, sbp, rr, sat in zip(*readings, strict=True)]


def _column(texts: list[str]) -> Array:
    return np.array(texts, dtype=object)[:, None]
