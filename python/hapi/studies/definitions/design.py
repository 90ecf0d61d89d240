"""Which stays train and which test, for every fit of the study. Rows are those of the cohort."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hapi.defaults import DEFAULT_DEFINITION
from hapi.errors import HapiError
from hapi.reviews import StayId
from hapi.studies import splits
from hapi.studies.arrays import Integers, Mask
from hapi.studies.definitions.cohort import Cohort
from hapi.studies.label_views import chosen_views
from hapi.studies.randomness import stream

# The paper drew 3,620 of its 41,241 consensus controls.
CONTROL_SHARE = 3620 / 41241
HOLDOUT_SHARE = 0.2
FOLDS = 5
# Of cases, and of controls.
FEWEST_TEST_PATIENTS = 20
FEWEST_TUNING_PATIENTS = 10
ADVICE = "Build a larger extract, or try the study on a cohort from `hapi synth`."


@dataclass(frozen=True)
class Split:
    definition: str
    name: str
    train: Integers
    test: Integers


@dataclass(frozen=True)
class Design:
    cohort: Cohort
    # label and label_source, for the stays that may be in a test set.
    answers: pd.DataFrame
    test_sets: list[Integers]
    holdout: Integers
    definitions: list[str]
    # Why each label view that is not compared was left out.
    left_out: dict[str, str]
    tuning_splits: list[Split]
    # For each definition, a split for each test set and then one for the holdout.
    final_splits: list[Split]

    def labels(self, definition: str, rows: Integers) -> Mask:
        return np.asarray(self.cohort.labels[definition].to_numpy()[rows] == 1)


def plan(
    cohort: Cohort,
    reviews: Mapping[StayId, int],
    wanted: Sequence[str] | None,
    test_set_count: int,
    equal_cases: bool,
    seed: int,
) -> Design:
    patients = splits.patient_numbers(cohort.stays["subject_id"])
    answers = _answers(cohort.stays, reviews)
    test_sets = [_test_set(answers, stream(seed, "test set", number)) for number in range(test_set_count)]
    _require_test_stays(cohort, answers, test_sets[0], patients)
    is_ever_case = cohort.stays["case_pattern"] > 0
    holdout = np.flatnonzero(splits.holdout(patients, is_ever_case, HOLDOUT_SHARE, stream(seed, "holdout")))

    def apart_from(test: Integers) -> pd.DataFrame:
        return cohort.labels[~np.isin(patients, patients[test])]

    untested = apart_from(np.concatenate([*test_sets, holdout]))
    definitions, left_out = _choose_definitions(untested, patients, wanted)

    def training_rows(labels: pd.DataFrame, name: str) -> dict[str, Integers]:
        return _training_rows(labels[definitions], equal_cases, stream(seed, "equal cases", name))

    tuning_splits = []
    for definition, rows in training_rows(untested, "tuning").items():
        folds = splits.folds(patients[rows], cohort.labels[definition].iloc[rows], FOLDS, stream(seed, "folds"))
        tuning_splits += [
            Split(definition, f"fold-{number}", rows[train], rows[test])
            for number, (train, test) in enumerate(folds, 1)
        ]
    tests = {f"test-{number}": test for number, test in enumerate(test_sets, 1)} | {"holdout": holdout}
    trains = {name: training_rows(apart_from(test), name) for name, test in tests.items()}
    final_splits = [
        Split(definition, name, trains[name][definition], test)
        for definition in definitions
        for name, test in tests.items()
    ]
    return Design(cohort, answers, test_sets, holdout, definitions, left_out, tuning_splits, final_splits)


def _answers(stays: pd.DataFrame, reviews: Mapping[StayId, int]) -> pd.DataFrame:
    """A review outranks the consensus."""
    reviewed = stays["hadm_id"].map(dict(reviews)).astype(float)
    source = np.where(reviewed.notna(), "reviewed", "consensus")
    answers = pd.DataFrame({"label": reviewed.fillna(stays["consensus_label"]), "label_source": source})
    return answers.dropna().astype({"label": int})


def _test_set(answers: pd.DataFrame, random: np.random.Generator) -> Integers:
    is_sampled = (answers["label"] == 0) & (answers["label_source"] == "consensus")
    controls = random.permutation(answers.index[is_sampled])[: round(CONTROL_SHARE * is_sampled.sum())]
    return np.sort(np.concatenate([answers.index[~is_sampled], controls]))


def _require_test_stays(cohort: Cohort, answers: pd.DataFrame, test: Integers, patients: Integers) -> None:
    cases, controls = _patients_by_class(answers["label"].loc[pd.Index(test)], patients)
    if min(cases, controls) >= FEWEST_TEST_PATIENTS:
        return
    empty = cohort.counts["definition"][cohort.counts["eligible_stays"] == 0].tolist()
    cause = f" {' and '.join(empty)} excluded every stay: comparison.attrition says why." if empty else ""
    lacking = "cases" if cases < FEWEST_TEST_PATIENTS else "controls"
    raise HapiError(
        f"Too few {lacking}: a test set would have {cases} patients as cases and {controls} as controls, "
        f"and needs {FEWEST_TEST_PATIENTS} of each, reviewed or agreed by the four published definitions."
        f"{cause} {ADVICE}"
    )


def _choose_definitions(
    untested: pd.DataFrame, patients: Integers, wanted: Sequence[str] | None
) -> tuple[list[str], dict[str, str]]:
    built = sorted(untested.columns, key=lambda view: view != DEFAULT_DEFINITION)
    views = built if wanted is None else chosen_views(wanted, built)
    counts = {view: _patients_by_class(untested[view], patients) for view in views}
    short = {
        view: f"outside the test sets, fewer than {FEWEST_TUNING_PATIENTS} patients are its "
        f"{'cases' if cases < FEWEST_TUNING_PATIENTS else 'controls'}, which is too few to tune on"
        for view, (cases, controls) in counts.items()
        if min(cases, controls) < FEWEST_TUNING_PATIENTS
    }
    enough = [view for view in views if view not in short]
    if short and (wanted is not None or len(enough) < 2):
        reasons = "".join(f"\n  {view}: {reason}." for view, reason in short.items())
        raise HapiError(f"Too few cases to compare the definitions. {ADVICE}{reasons}")
    return enough, short


def _patients_by_class(labels: pd.Series, patients: Integers) -> tuple[int, int]:
    cases, controls = (len(set(patients[labels.index[labels == label]])) for label in (1, 0))
    return cases, controls


def _training_rows(labels: pd.DataFrame, equal_cases: bool, random: np.random.Generator) -> dict[str, Integers]:
    """Each definition's eligible rows. With equal cases, those beyond the smallest number are left out."""
    most_cases = int(labels.sum().min()) if equal_cases else len(labels)
    return {
        str(definition): np.sort(
            np.concatenate([random.permutation(own.index[own == 1])[:most_cases], own.index[own == 0]])
        )
        for definition, own in labels.items()
    }
