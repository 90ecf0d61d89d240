"""A model for each set of features. Each row's log odds come from a fit that never saw the patient."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection
from sklearn.linear_model import LogisticRegression

from hapi.studies.arrays import Floats, Integers
from hapi.studies.definitions import words
from hapi.studies.risk.cross_fitting import Plan
from hapi.studies.risk.encoding import Column, encode, learn_columns
from hapi.studies.risk.inputs import query
from hapi.studies.risk.predictors import Linear, Trees, fit_linear, fit_trees
from hapi.studies.risk.variables import Variable

ROUNDS = 200
# Fixed in advance, and cautious, since cases are few.
BOOSTING = {
    "objective": "binary:logistic",
    "learning_rate": 0.04,
    "max_depth": 3,
    "min_child_weight": 5,
    "subsample": 0.7,
    "colsample_bytree": 0.4,
    "reg_lambda": 10,
    "max_bin": 32,
}
DOCUMENTS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Fitted:
    log_odds: Floats
    # Those of the last fit, on all training patients.
    columns: list[Column]
    predictor: Linear | Trees


def fit_logistic(plan: Plan, inputs: pd.DataFrame) -> Fitted:
    return _cross_fit(plan, inputs, partial(learn_columns, variables={}, imputes=True), fit_linear)


def fit_boosting(plan: Plan, inputs: pd.DataFrame, variables: dict[str, Variable], seed: int) -> Fitted:
    fit = partial(fit_trees, parameters=BOOSTING, rounds=ROUNDS, seed=seed)
    return _cross_fit(plan, inputs, partial(learn_columns, variables=variables, imputes=False), fit)


def _cross_fit(
    plan: Plan,
    inputs: pd.DataFrame,
    learn: Callable[[pd.DataFrame], list[Column]],
    fit: Callable[[Floats, Integers], Linear | Trees],
) -> Fitted:
    log_odds = np.zeros(len(inputs))
    for fitted, scored in plan.parts:
        columns = learn(inputs.iloc[fitted])
        predictor = fit(encode(inputs.iloc[fitted], columns), plan.labels[fitted])
        log_odds[scored] = predictor.log_odds(encode(inputs.iloc[scored], columns))
    return Fitted(log_odds, columns, predictor)


def note_log_odds(plan: Plan, corpus: words.Corpus, documents: Integers) -> Floats:
    """Logistic regression on TF-IDF. `documents` gives each row's place in the corpus."""
    log_odds = np.zeros(len(documents))
    for fitted, scored in plan.parts:
        training, unseen = words.Features(corpus, documents[fitted], documents[scored]).tfidf
        model = LogisticRegression(max_iter=200).fit(training, plan.labels[fitted])
        log_odds[scored] = model.decision_function(unseen)
    return log_odds


def recent_notes(connection: DuckDBPyConnection, days: pd.DataFrame) -> words.Corpus:
    def documents() -> Iterator[pa.ChunkedArray]:
        notes = "features.recent_notes('times')"
        sql = f"select document from times left join {notes} using (hadm_id, predict_at) order by row"
        for start in range(0, len(days), DOCUMENTS_AT_ONCE):
            yield query(connection, days.iloc[start : start + DOCUMENTS_AT_ONCE], sql)["document"]

    # TF-IDF needs only the counts, and the words in order take as much memory again.
    return replace(words.count_words(documents()), sequences=[])
