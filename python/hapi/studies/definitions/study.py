"""The study from end to end."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from hapi.database import connect
from hapi.errors import HapiError
from hapi.reviews import StayId
from hapi.settings import PathLike
from hapi.studies import bootstrap, plots
from hapi.studies.definitions import design as designs
from hapi.studies.definitions import options, words
from hapi.studies.definitions.classifiers import chosen_classifiers
from hapi.studies.definitions.cohort import load_cohort, nurse_reviews
from hapi.studies.definitions.cohort import simulated_reviews as reviews_from_truth
from hapi.studies.definitions.documents import choose_cutoffs, document_batches
from hapi.studies.definitions.fitting import Fitter
from hapi.studies.definitions.notes import reader_notes
from hapi.studies.definitions.results import LENGTH_ALONE, result_tables
from hapi.studies.run_writer import start_run
from hapi.studies.runs import Build, Run

# Recorded with the settings, for whoever describes the run.
METHOD = {
    "folds": designs.FOLDS,
    "control_share": designs.CONTROL_SHARE,
    "holdout_share": designs.HOLDOUT_SHARE,
    "vocabulary_size": words.VOCABULARY_SIZE,
    "resamples": bootstrap.RESAMPLES,
}


def study_definitions(
    *,
    db: PathLike | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    definitions: Sequence[str] | None = None,
    classifiers: Sequence[str] = options.DEFAULT_CLASSIFIERS,
    reviews: PathLike | None = None,
    simulated_reviews: PathLike | None = None,
    equal_cases: bool = False,
    test_sets: int = options.TEST_SETS,
    jobs: int = options.JOBS,
    progress: bool = True,
) -> Run:
    """Runs `hapi study definitions`, whose options these are, or takes up the same run where it stopped."""
    seed = options.checked_number("seed", seed, 0)
    test_sets = options.checked_number("test_sets", test_sets, 2)
    jobs = options.checked_number("jobs", jobs, 1)
    if reviews is not None and simulated_reviews is not None:
        raise HapiError("Give reviews or simulated_reviews, not both.")
    chosen = chosen_classifiers(_names(classifiers))
    with connect(db, needs_features=True) as connection:
        build = Build.of(connection)
        if simulated_reviews is not None and not build.is_synthetic:
            raise HapiError("This build is not synthetic, so it has no simulated truth. Use --reviews.")
        cutoffs = choose_cutoffs(connection, seed)
        cohort = load_cohort(connection, cutoffs.stays)
        kind, reviewed = "none", {}
        if reviews is not None:
            kind, reviewed = "nurse", nurse_reviews(connection, reviews)
        elif simulated_reviews is not None:
            kind, reviewed = "simulated", reviews_from_truth(connection, simulated_reviews, cohort.stays, seed)
        unused = sorted(reviewed.keys() - set(cohort.stays["hadm_id"]))
        if kind != "none" and len(unused) == len(reviewed):
            raise HapiError(
                "No reviewed stay can be tested: every definition excludes it, or no note comes before its event. "
                "Review other stays, or run without reviews."
            )
        views = None if definitions is None else _names(definitions)
        design = designs.plan(cohort, reviewed, views, test_sets, equal_cases, seed)
        settings = METHOD | {
            "definitions": design.definitions,
            "left_out": list(design.left_out),
            "classifiers": list(chosen),
            "test_sets": test_sets,
            "equal_cases": bool(equal_cases),
            "reviews": kind,
            "reviews_hash": _digest(reviewed),
        }
        with start_run("definitions", settings, seed, build, db, out) as writer:
            if writer.run.finished_at:
                return writer.run
            batches = document_batches(connection, cohort.stays, progress)
            corpus = words.count_words(batch["document"] for batch in batches)
            # Frees the notes that DuckDB holds before the fits need the memory.
            connection.close()
            fitted = Fitter(design, corpus, chosen, seed).fit_all(writer, jobs, progress)
            tables = result_tables(design, corpus, fitted, seed)
            tables |= {"durations": cutoffs.durations, "duration_fits": cutoffs.fits}
            if unused:
                tables["unused_reviews"] = pd.DataFrame({"hadm_id": unused})
            if kind == "simulated":
                tables = {name: table.replace({"label_source": {"reviewed": kind}}) for name, table in tables.items()}
            notes = reader_notes(design, cutoffs, kind, len(reviewed), equal_cases)
            writer.finish(tables, _figures(tables["predictions"]), notes)
            return writer.run


def _names(given: Sequence[str]) -> list[str]:
    """Takes "a,b" as well as ["a", "b"]."""
    names = (given if isinstance(given, str) else " ".join(given)).replace(",", " ").split()
    if not names:
        raise HapiError("Name at least one definition and one classifier, or leave the option out.")
    return names


def _digest(reviews: Mapping[StayId, int]) -> str:
    return hashlib.sha256(repr(sorted(reviews.items())).encode()).hexdigest()[:16]


def _figures(predictions: pd.DataFrame) -> dict[str, Figure]:
    panels: dict[str, dict[str, list[Any]]] = {}
    models = predictions[predictions["classifier"] != LENGTH_ALONE["classifier"]]
    for (classifier, definition, _), test in models.groupby(["classifier", "definition", "test_set"], sort=False):
        panels.setdefault(str(classifier), {}).setdefault(str(definition), []).append((test["label"], test["score"]))
    return {"roc": plots.roc_figure(panels), "precision_recall": plots.precision_recall_figure(panels)}
