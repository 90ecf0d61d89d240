"""Simulate, document and write a whole hospital, one batch at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from hapi.synth.extract import layout as extract
from hapi.synth.folder import publishing
from hapi.synth.mimic_iii import layout as mimic_iii
from hapi.synth.patients.cohort import simulate_cohorts
from hapi.synth.settings import Settings
from hapi.synth.streams import open_streams
from hapi.synth.truth import true_stays, true_wounds


@dataclass(frozen=True)
class Summary:
    rows: dict[str, int]  # by file
    injured_stays: int  # a pressure injury truly began or worsened in hospital
    malnourished_stays: int


def synthesise(folder: Path, settings: Settings, on_batch: Callable[[int], None] | None = None) -> Summary:
    """Write the hospital to the folder, calling `on_batch` with the number of stays in each finished batch.

    Raises FileExistsError, before changing anything, if the folder holds a file that this did not write.
    """
    layout = extract if settings.source == "hospital" else mimic_iii
    injured = malnourished = 0
    with (
        publishing(folder, layout.FILES, [*mimic_iii.FILES, *extract.FILES], settings) as paths,
        open_streams(paths) as streams,
    ):
        for cohort in simulate_cohorts(settings):
            for name, table in layout.document(cohort, settings, streams.rows):
                streams.append(name, table)
            truth = true_stays(cohort)
            streams.append("truth/stays.csv", truth)
            streams.append("truth/wounds.csv", true_wounds(cohort))
            injured += int(truth["has_hospital_acquired_injury"].sum())
            malnourished += int((truth["malnutrition"] != "none").sum())
            if on_batch:
                on_batch(len(cohort))
    return Summary(streams.rows, injured, malnourished)
