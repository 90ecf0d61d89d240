"""The files of a hospital's own extract, and the function that fills each."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from hapi.synth.extract import observations, skin, stays, ward
from hapi.synth.mimic_iii import layout as mimic_iii
from hapi.synth.patients.cohort import Cohort
from hapi.synth.settings import Settings

TABLES = {
    "stays": stays.stays,
    "skin_assessments": skin.skin_assessments,
    "notes": stays.notes,
    "diagnoses": stays.diagnoses,
    "unit_stays": stays.unit_stays,
    "observations": observations.observations,
}
FILES = [f"{table}.csv.gz" for table in TABLES]
WARD_STREAM = 1  # random numbers of its own, so that the shared records stay as they are


def document(cohort: Cohort, settings: Settings, _: Mapping[str, int]) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each file's name and its rows for this batch."""
    records = {file.split(".")[0]: rows for file, rows in mimic_iii.document(cohort, settings, {})}
    # The layout has no error flag, so a hospital leaves such rows out.
    for table, flag in (("CHARTEVENTS", "ERROR"), ("NOTEEVENTS", "ISERROR")):
        records[table] = records[table].filter(pl.col(flag).cast(pl.String).ne_missing("1"))
    rng = np.random.default_rng(np.random.SeedSequence(settings.seed, spawn_key=(cohort.batch, WARD_STREAM)))
    records |= {"ward": ward.ward_chart(rng, cohort), "dietitian": ward.dietitian(rng, cohort)}
    for file, fill in zip(FILES, TABLES.values(), strict=True):
        yield file, fill(cohort, records)
