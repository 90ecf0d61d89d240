"""The model that `hapi score` uses. Nobody knows that discharge is 48 h away, so it trains on days of any kind."""

from functools import partial

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hapi.studies.arrays import Floats, Integers, Mask
from hapi.studies.bootstrap import PatientBootstrap
from hapi.studies.malnutrition import forest
from hapi.studies.randomness import library_seed, stream
from hapi.studies.risk import reporting
from hapi.studies.risk.calibration import calibration_metrics, fit_calibration
from hapi.studies.risk.cross_fitting import FOLDS, plan_fits
from hapi.studies.risk.encoding import Column, encode, learn_columns
from hapi.studies.risk.predictors import Trees
from hapi.studies.risk.saved_model import save_model
from hapi.studies.risk.variables import Features
from hapi.studies.runs import Run

MOST_DAYS = 40_000


def sample_days(connection: DuckDBPyConnection, seed: int) -> pd.DataFrame:
    """Every 24 h from admission, or a random sample of those days."""
    days: pd.DataFrame = connection.sql(
        """
        select * exclude (discharged_at) from (
            select
                labels.subject_id, hadm_id, label, discharged_at,
                unnest(generate_series(admitted_at + interval 1 day, discharged_at, interval 1 day)) as predict_at
            from labels.malnutrition_v1 as labels join core.stays using (hadm_id)
            where label is not null
        )
        where predict_at < discharged_at
        order by hadm_id, predict_at
        """
    ).df()
    return days.iloc[np.sort(stream(seed, "days").permutation(len(days))[:MOST_DAYS])].reset_index(drop=True)


def fit_daily_model(
    run: Run, features: Features, days: pd.DataFrame, inputs: pd.DataFrame, is_test: Mask
) -> pd.DataFrame:
    """Saves the model, and returns its metrics on the test patients' days."""
    random = stream(run.seed, "daily")
    plan = plan_fits(days, is_test, int(days["label"][~is_test].sum()), random)

    def fit(rows: Integers, trees: int) -> tuple[list[Column], Trees]:
        columns = learn_columns(inputs.iloc[rows], features.variables, imputes=True)
        return columns, forest.fit_forest(
            encode(inputs.iloc[rows], columns), plan.labels[rows], library_seed(random), trees
        )

    def log_odds(columns: list[Column], model: Trees, rows: Integers) -> Floats:
        return model.log_odds(encode(inputs.iloc[rows], columns))

    *inner, (training, test) = plan.parts
    unseen = [log_odds(*fit(fitted, forest.TREES // FOLDS), scored) for fitted, scored in inner]
    calibration = fit_calibration(np.concatenate(unseen), np.concatenate([plan.labels[scored] for _, scored in inner]))
    columns, model = fit(training, forest.TREES)
    threshold = float(calibration.risks(np.zeros(1))[0])
    outcome = "moderate or severe malnutrition" + " (proxy: discharge codes)" * features.uses_proxies
    save_model(run, features, columns, model, calibration, outcome=outcome, youngest_age=18, threshold=threshold)

    labels, risks = plan.labels[test], calibration.risks(log_odds(columns, model, test))
    resamples = PatientBootstrap(days["subject_id"].iloc[test], stream(run.seed, "daily bootstrap"))
    estimates = resamples.estimate(partial(reporting.screening_metrics, labels, risks, risks >= threshold))
    estimates |= resamples.estimate(partial(calibration_metrics, labels, risks))
    return pd.DataFrame(reporting.tidy(estimates, model="daily model", days=len(test)))
