"""A methods paragraph, from a run's own settings."""

from collections.abc import Callable
from typing import Any

from hapi.studies.runs import Run

AIMS = {
    "definitions": "Classifiers were trained on each definition's labels to recognise a case from the notes written "
    "before it, and were tested on the same stays.",
    "nursing-needs": "Logistic regressions predicted a pressure injury from sex, age, hours of surgery and the nursing "
    "needs on admission.",
    "malnutrition": "A random forest predicted malnutrition 48 h before discharge, and was compared with MUST.",
    "early-warning": "Models predicted, on each charted day, a new or worsened pressure injury in the next 72 h.",
}
REVIEWS = {
    "none": "No stay was reviewed.",
    "nurse": "Nurses' reviews gave the label where there was one.",
    "simulated": "Simulated reviews stood in for nurses.",
}
SENTENCES: dict[str, Callable[[Any], str]] = {
    "definitions": lambda views: f"The definitions were {_text(views)}.",
    "left_out": lambda views: f"It could not train on {_text(views)}." if views else "",
    "definition": lambda view: f"The label was that of {view}.",
    "label": lambda view: f"The label was that of {view}.",
    "classifiers": lambda names: f"The classifiers were {_text(names)}.",
    "vocabulary_size": lambda words: f"The vocabulary had at most {words:,} words.",
    "folds": lambda folds: f"Tuning was by {folds}-fold cross-validation.",
    "equal_cases": lambda is_so: "Each definition trained on equally many cases." * is_so,
    "test_sets": lambda sets: f"There were {sets} test sets.",
    "control_share": lambda share: f"Each drew {share:.1%} of the agreed controls afresh.",
    "reviews": lambda kind: REVIEWS.get(kind, ""),
    "reviews_hash": lambda _: "",
    "holdout_share": lambda share: f"A separate {share:.0%} of the patients tested each definition against the others.",
    "test_share": lambda share: f"{share:.0%} of the patients were held out for testing.",
    "repeats": lambda repeats: f"The split and the fit were repeated {repeats} times.",
    "recall": lambda share: f"Alerts were set to a recall of {share:.0%} on the training patients.",
    "is_proxy": lambda is_so: "The source lacks some of the study's measures, so unvalidated proxies stood in." * is_so,
    "resamples": lambda resamples: f"The intervals come from {resamples:,} resamples of the patients.",
}


def methods(run: Run) -> str:
    known = [sentence(run.settings[name]) for name, sentence in SENTENCES.items() if name in run.settings]
    others = [
        f"{_text(name).capitalize()}: {_text(value)}." for name, value in run.settings.items() if name not in SENTENCES
    ]
    ending = f"The seed was {run.seed}, with hapi {run.software.get('hapi', '(version not recorded)')}."
    return " ".join(filter(None, [AIMS.get(run.study), *known, *others, ending]))


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_text(name)} {_text(each)}" for name, each in value.items())
    if isinstance(value, list):
        return " and ".join(filter(None, [", ".join(map(str, value[:-1])), *map(str, value[-1:])])) or "none"
    return f"{value:.4g}" if isinstance(value, float) else str(value).replace("_", " ")
