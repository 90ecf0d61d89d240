"""CHARTEVENTS: vital signs, scales and care, and the slips that creep into any of them."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.draws import YEAR, Array, chance, expand
from hapi.synth.frames import number_text, only, timestamps
from hapi.synth.mimic_iii import chart_items as items
from hapi.synth.mimic_iii.flowsheet import Rounds, option_table
from hapi.synth.mimic_iii.record import Record, caregivers
from hapi.synth.mimic_iii.skin_chart import skin_entries
from hapi.synth.patients.physiology import SCALES, measure

POUNDS_PER_KG = 2.2046
CM_PER_INCH = 2.54


def chartevents(rng: Generator, record: Record) -> pl.DataFrame:
    # Skin comes first, so that what is charted about it does not depend on the volume.
    skin = skin_entries(rng, record)
    skin = _with_slips(rng, skin, share=0.004)
    parts = [part(rng, record) for part in (_braden, _body_size, _vitals, _care, _unrelated)]
    others = pl.concat([entries for part in parts for entries in part]).with_columns(is_mistake=False)
    entries = pl.concat([skin, _with_slips(rng, others, share=0.0005)], rechunk=True)
    entries = entries[np.argsort((entries["visit"] * 2**32 + entries["at"]).to_numpy(), kind="stable")]

    visit, at = entries["visit"].to_numpy(), entries["at"].to_numpy()
    stay = record.cohort.icu.stay[visit]
    is_metavision = record.is_metavision[stay]
    is_linked = entries["is_linked"].to_numpy()
    return entries.with_columns(
        SUBJECT_ID=record.cohort.stays.subject_id[stay],
        HADM_ID=only(is_linked, record.cohort.stays.hadm_id[stay]),
        ICUSTAY_ID=only(is_linked, record.icustay_id[visit]),
        CHARTTIME=timestamps(at),
        STORETIME=timestamps(entries["stored_at"].to_numpy()),
        CGID=caregivers(stay, at),
        WARNING=only(is_metavision, chance(rng, 0.02, len(at)).astype(np.int8)),
        # CareVue has no flag, so its mistakes look like any other row.
        ERROR=only(is_metavision, entries["is_mistake"].cast(pl.Int8)),
        STOPPED=pl.when(pl.Series(~is_metavision)).then(pl.lit("NotStopd")),
    )


def _with_slips(rng: Generator, entries: pl.DataFrame, share: float) -> pl.DataFrame:
    """Give this share of rows the wrong year, as many no stay, and as many measurements an extra digit."""
    slip = pl.Series(rng.random(entries.height)) // share
    wrong_year = (slip == 0).cast(pl.Int64) * YEAR // 1440 * 1440
    mistyped = ((slip == 2) & entries["VALUEUOM"].is_not_null() & entries["VALUENUM"].is_not_null()).arg_true()
    typed = (entries["VALUENUM"].gather(mistyped) * 10).round(0)
    return entries.with_columns(
        pl.col("at", "stored_at") + wrong_year,
        VALUE=entries["VALUE"].scatter(mistyped, number_text(typed)),
        VALUENUM=entries["VALUENUM"].scatter(mistyped, typed),
        is_mistake=entries["is_mistake"].scatter(mistyped.filter(chance(rng, 0.7, len(mistyped))), True),
        is_linked=slip != 1,
    )


def _vitals(rng: Generator, record: Record) -> Iterator[pl.DataFrame]:
    cohort, hours = record.cohort, record.settings.volume.vitals_every_hours

    def reading(name: str, rounds: Rounds) -> Array:
        return measure(rng, name, cohort.levels[name][rounds.day])

    rounds = Rounds.every(hours, rng, record)
    rounds = rounds[chance(rng, 0.96, len(rounds))]
    for name, (pair, units) in items.VITALS.items():
        yield rounds.numbers(pair, units, reading(name, rounds))
    has_line = (cohort.days.treatments["vasopressor"] | cohort.days.treatments["sedative"])[rounds.day]
    for pressures, taken in (
        (items.ARTERIAL_PRESSURES, rounds[has_line]),
        (items.CUFF_PRESSURES, rounds[~has_line]),
    ):
        for name, pair in pressures.items():
            yield taken.numbers(pair, ("mmHg", "mmHg"), reading(name, taken))
    yield rounds.choices(items.RHYTHM, _scores(cohort.levels["rhythm"], items.RHYTHMS)[rounds.day])

    rounds = Rounds.every(max(hours, 4), rng, record)
    celsius = reading("temperature_c", rounds)
    in_celsius = chance(rng, 0.15, len(cohort))[rounds.stay]
    yield rounds[in_celsius].numbers(*items.CELSIUS, celsius[in_celsius])
    yield rounds[~in_celsius].numbers(*items.FAHRENHEIT, np.round(celsius[~in_celsius] * 1.8 + 32, 1))


def _braden(rng: Generator, record: Record) -> Iterator[pl.DataFrame]:
    rounds = Rounds.every(12, rng, record)
    rounds = rounds[chance(rng, 0.8, len(rounds)) & ~record.cohort.people.is_newborn[rounds.stay]]
    total = np.zeros(len(rounds), np.int64)
    for name, scale in items.BRADEN.items():
        rater_error = rng.choice([-1, 0, 1], len(rounds), p=[0.08, 0.84, 0.08])
        score = np.clip(record.cohort.levels[name][rounds.day] + rater_error, 1, len(SCALES[name][1]) + 1)
        total += score
        yield rounds.choices(scale, score, numbered=(False, True))
    yield _in_one_system(rounds, 0, items.CAREVUE_BRADEN_TOTAL, None, total)


def _care(rng: Generator, record: Record) -> Iterator[pl.DataFrame]:
    cohort, levels = record.cohort, record.cohort.levels
    rounds = Rounds.every(record.settings.volume.care_every_hours, rng, record)
    rounds = rounds[chance(rng, 0.9, len(rounds)) & ~cohort.people.is_newborn[rounds.stay]]
    is_ventilated = cohort.days.treatments["ventilator"][rounds.day]
    ventilated = rounds[is_ventilated]
    for name, scale in items.GCS.items():
        rated = rounds[~is_ventilated] if name == "gcs_verbal" else rounds
        yield rated.choices(scale, levels[name][rated.day], numbered=(True, True))
    yield ventilated.choices(items.GCS_VERBAL_INTUBATED, np.ones_like(ventilated.at), numbered=(True, True))
    yield ventilated.choices(items.VENTILATOR_MODE, 2 - cohort.days.treatments["sedative"][ventilated.day])
    for name, scale in items.CARE.items():
        yield rounds.choices(scale, levels[name][rounds.day])
    turns_alone = levels["turning"][rounds.day] == 2
    for scale, turned in (
        (items.TURNS_ALONE, rounds[turns_alone]),
        (items.TURNED_BY_STAFF, rounds[~turns_alone]),
    ):
        yield turned.choices(scale, 1 + rng.integers(0, len(scale[1].split("|")), len(turned)))
    yield rounds.choices(items.DIET, _scores(levels["diet"], items.DIETS)[rounds.day])


def _body_size(rng: Generator, record: Record) -> Iterator[pl.DataFrame]:
    cohort = record.cohort
    daily = Rounds.every(24, rng, record)
    weight = np.round(cohort.levels["weight_kg"][daily.day] * rng.normal(1, 0.012, len(daily)), 1)
    on_arrival = daily.is_arrival & chance(rng, 0.9, len(daily))
    later = ~daily.is_arrival & chance(rng, 0.4, len(daily))
    yield daily[later].numbers(*items.DAILY_WEIGHT, weight[later])

    arrivals, weight = daily[on_arrival], weight[on_arrival]
    yield arrivals.numbers(*items.ADMISSION_WEIGHT, weight)
    yield _in_one_system(arrivals, 1, items.METAVISION_WEIGHT_POUNDS, None, np.round(weight * POUNDS_PER_KG, 1))
    asked = arrivals[chance(rng, 0.6, len(arrivals))]
    lost_pounds = (cohort.stays.weight_kg * cohort.stays.weight_loss_share * POUNDS_PER_KG)[asked.stay]
    yield _in_one_system(asked, 1, items.METAVISION_WEIGHT_LOSS, None, 1.0 * (lost_pounds > 10))
    measured = arrivals[chance(rng, 0.7, len(arrivals))]
    inches = np.round(cohort.people.height_cm[measured.stay] / CM_PER_INCH)
    yield measured.numbers(*items.HEIGHT_INCHES, inches)
    yield _in_one_system(measured, 1, items.METAVISION_HEIGHT_CM, "cm", np.round(inches * CM_PER_INCH))


def _unrelated(rng: Generator, record: Record) -> Iterator[pl.DataFrame]:
    hourly = Rounds.every(1, rng, record)
    for system, unrelated in enumerate(items.UNRELATED):
        options: list[tuple[int, str, int | None, str | None]] = []
        for item, unit, values in unrelated:
            if isinstance(values, range):
                options += [(item, str(number), number, unit) for number in values]
            else:
                options += [(item, text, None, unit) for text in values.split("|")] * 12
        rate = record.settings.volume.unrelated_chart_rows_per_hour
        rounds = hourly[expand(rng.poisson(rate * (hourly.system == system)))[0]]
        yield rounds.entries(option_table(options)[rng.integers(0, len(options), len(rounds))])


def _in_one_system(rounds: Rounds, system: int, item: int, unit: str | None, values: Array) -> pl.DataFrame:
    has_item = rounds.system == system
    return rounds[has_item].numbers((item, item), (unit, unit), values[has_item])


def _scores(values: Array, order: tuple[str, ...]) -> Array:
    return np.asarray(1 + (values[:, None] == np.array(order)).argmax(axis=1))
