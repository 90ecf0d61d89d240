"""What a reader must know about a run. The report shows these, so they hold no ids and no words from notes."""

import pandas as pd

from hapi.studies.definitions.design import FEWEST_TEST_PATIENTS, Design
from hapi.studies.definitions.documents import Cutoffs

REVIEW_NOTES = {
    "none": "No reviews were given, so the test sets hold only stays on which the four published definitions agree. "
    "They cannot show which definition is right. Add nurse-reviewed stays with --reviews.",
    "nurse": "The test sets hold nurse-reviewed stays, whose review outranks the definitions.",
    "simulated": "The reviews are simulated: the simulator's truth stands in for nurses.",
}


def reader_notes(design: Design, cutoffs: Cutoffs, reviews: str, reviews_given: int, equal_cases: bool) -> list[str]:
    distances = cutoffs.durations["ks_distance"]
    notes = [
        REVIEW_NOTES[reviews],
        *_few_reviews(design),
        "The test sets share their cases, so the t test overstates the evidence. The bootstrap over patients allows "
        "for that, but not for the luck of training: see whether a difference holds with another --seed.",
        f"Stays without an event were cut at durations drawn from the {cutoffs.fits['distribution'][0]} distribution. "
        f"Their Kolmogorov-Smirnov distance from the other stays went from {distances[1]:.2f} to {distances[2]:.2f}; "
        "document_length shows what length alone still scores.",
        *(f"{view} was left out: {reason}." for view, reason in design.left_out.items()),
    ]
    if (design.answers["label_source"] == "reviewed").sum() < reviews_given:
        notes.append(
            "Some reviewed stays are not in the test sets, because every definition excludes them or no note comes "
            "before their event. unused_reviews.csv lists them."
        )
    if early := _with_early_onsets(design.cohort.counts, design.definitions):
        notes.append(
            f"Some cases of {', '.join(early)} begin before their document ends, on evidence that is not a staging "
            "event or published keyword. Such a document would give the label away, so that view's label of the stay "
            "is not used. cohort.csv counts them."
        )
    if equal_cases:
        notes.append("Every definition trained on equally many cases.")
    return notes


def _few_reviews(design: Design) -> list[str]:
    reviewed = design.answers["label"][design.answers["label_source"] == "reviewed"]
    cases, controls = int(reviewed.sum()), int((reviewed == 0).sum())
    if reviewed.empty or min(cases, controls) >= FEWEST_TEST_PATIENTS:
        return []
    return [
        f"Of the reviewed stays, {cases} are cases and {controls} are controls. With fewer than "
        f"{FEWEST_TEST_PATIENTS} of either they cannot show which definition is right, and their own intervals "
        "are not to be trusted."
    ]


def _with_early_onsets(counts: pd.DataFrame, definitions: list[str]) -> list[str]:
    return [view for view in counts["definition"][counts["cases_with_onset_before_cutoff"] > 0] if view in definitions]
