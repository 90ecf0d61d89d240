"""Ranks the patients by calibrated risk, with the reasons for each."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd

from hapi.database import connect
from hapi.errors import HapiError
from hapi.scoring import fit_check, patients, store
from hapi.settings import PathLike
from hapi.studies.risk import inputs as feature_inputs
from hapi.studies.risk.encoding import encode
from hapi.studies.risk.reporting import RESEARCH_NOTICE
from hapi.studies.risk.saved_model import RiskModel, load_model, model_file
from hapi.studies.risk.variables import DERIVED, Features
from hapi.studies.runs import SYNTHETIC_NOTICE, Build

INPUTS: dict[str, feature_inputs.Inputs] = {
    "nursing-needs": feature_inputs.nursing_needs_inputs,
    "malnutrition": feature_inputs.malnutrition_inputs,
    "early-warning": feature_inputs.early_warning_inputs,
}
REASONS = ["reason_1", "reason_2", "reason_3"]


@dataclass(frozen=True)
class Worklist:
    rows: pd.DataFrame
    notes: list[str]
    file: Path


def score(
    model: PathLike,
    *,
    db: PathLike | None = None,
    as_of: str | datetime | None = None,
    hours_after_admission: int | None = None,
    out: PathLike | None = None,
) -> Worklist:
    """Runs `hapi score`, whose options these are."""
    if as_of is not None and hours_after_admission is not None:
        raise HapiError("Give a time or the hours after admission, not both.")
    time = patients.local_time(as_of) if hours_after_admission is None else None
    saved = load_model(model)
    if saved.study not in INPUTS:
        raise HapiError(f"The model is of a study that this hapi does not know, {saved.study}. Upgrade hapi.")
    with connect(db, needs_features=True) as connection:
        build = Build.of(connection)
        fit_check.check_features(saved, Features.of(connection))
        stays = patients.in_hospital(connection, time, hours_after_admission)
        # The nursing needs model is of the admission, however long ago that was.
        ends = ["as_of", "window_ends_at"] if saved.study == "nursing-needs" else ["as_of"]
        times = stays.assign(predict_at=stays[ends].min(axis=1))
        inputs = feature_inputs.in_batches(INPUTS[saved.study], connection, times)
    fit_check.check_inputs(saved, inputs)

    rows = _ranked(saved, stays, inputs).assign(
        study=saved.study,
        outcome=saved.outcome,
        is_proxy=saved.features.uses_proxies and saved.study != "early-warning",
        is_synthetic=saved.is_synthetic or build.is_synthetic,
        model_id=hashlib.sha256(model_file(model).read_bytes()).hexdigest()[:12],
        build_id=build.build_id,
        requested=str(time) if time else f"{hours_after_admission} h after admission",
    )
    return Worklist(rows, _notes(saved, build, inputs), store.save(rows, store.scores_path(out, db)))


def _ranked(model: RiskModel, stays: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
    is_known = _is_known(model, inputs)
    measured = [name for name in is_known.columns if name not in DERIVED]
    # Everyone in hospital is listed, so that nobody looks safe by being absent.
    unscored = {
        "not scored: age not known": stays["age"].isna(),
        f"not scored: under {model.youngest_age}": (stays["age"] < model.youngest_age).fillna(False),
        "not scored: no sex or no nursing needs on admission": ~is_known.all(axis=1) & (model.study == "nursing-needs"),
        "not scored: nothing is charted yet": ~is_known[measured].any(axis=1) & bool(measured),
    }
    cautions = {
        "already injured in this stay, and the model is of a first injury": stays["is_injured"]
        & (model.study != "malnutrition"),
        "earlier in the stay than the model was trained on": (model.study != "nursing-needs")
        & (stays["as_of"] < stays["admitted_at"] + pd.Timedelta(hours=24)),
        "not in an ICU, so the chart may be old": stays["charts_only_icu"] & stays["unit"].isna(),
        "nothing was charted in the last 24 h": ~stays["has_recent_chart"] & (model.study != "nursing-needs"),
        "most of the model's variables are not known": is_known.mean(axis=1) < 0.5,
    }
    remarks = {text: applies.to_numpy(bool) for text, applies in (unscored | cautions).items()}
    is_scored = ~np.any([remarks[text] for text in unscored], axis=0)

    rows = stays[["subject_id", "hadm_id", "unit", "as_of"]].assign(risk=np.nan, **dict.fromkeys(REASONS))
    if is_scored.any():
        rows.loc[is_scored, "risk"] = model.risks(inputs[is_scored])
        rows.loc[is_scored, REASONS] = _reasons(model, inputs[is_scored])
    rows["is_flagged"] = (rows["risk"] >= model.threshold).astype("boolean").where(is_scored)
    found = [[text for text, applies in remarks.items() if applies[row]] for row in range(len(rows))]
    rows["remark"] = [
        "; ".join(texts if has_risk else texts[:1]) or None for texts, has_risk in zip(found, is_scored, strict=True)
    ]
    rows = rows.sort_values("risk", ascending=False, kind="stable", ignore_index=True)
    rows.insert(0, "rank", rows["risk"].rank(method="first", ascending=False).astype("Int64"))
    return rows


def _latest_values(model: RiskModel, inputs: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({name: inputs.get(f"{name}@0", inputs.get(name)) for name in model.features.variables})


def _is_known(model: RiskModel, inputs: pd.DataFrame) -> pd.DataFrame:
    return _latest_values(model, inputs).notna()


def _reasons(model: RiskModel, inputs: pd.DataFrame) -> np.ndarray:
    """The variables that raise each patient's risk most, with their latest values."""
    by_column = model.calibration.slope * model.predictor.contributions(encode(inputs, model.columns))
    by_variable = pd.DataFrame(by_column.T).groupby([column.variable for column in model.columns]).sum().T
    values, pushes = _latest_values(model, inputs)[by_variable.columns].to_numpy(float), by_variable.to_numpy()
    variables = [model.features.variables[name] for name in by_variable.columns]
    reasons = np.full((len(inputs), len(REASONS)), None, object)
    for (row, place), leading in np.ndenumerate(np.argsort(-pushes, axis=1, kind="stable")[:, : len(REASONS)]):
        if pushes[row, leading] > 0:
            reasons[row, place] = variables[leading].stated(values[row, leading])
    return reasons


def _notes(model: RiskModel, build: Build, inputs: pd.DataFrame) -> list[str]:
    notes = []
    if build.is_synthetic:
        notes.append(SYNTHETIC_NOTICE)
    elif model.is_synthetic:
        notes.append("The model was trained on SYNTHETIC data, so its risks say nothing about these patients.")
    if model.study == "malnutrition" and not model.features.uses_proxies:
        notes.append("The model learnt from patients whom a dietitian assessed. Its risks may be too high for others.")
    is_known = _is_known(model, inputs).any()
    # A treatment that the source does not record looks like one that nobody has.
    for name in is_known.index.intersection(list(feature_inputs.TREATMENTS)):
        is_known[name] = inputs[name].any()
    if not is_known.all():
        notes.append(f"No patient has a value of: {', '.join(is_known.index[~is_known])}.")
    return [*notes, RESEARCH_NOTICE]
