"""A model on disk: a zip of model.json and, for trees, XGBoost's own trees.ubj. Loading one runs no code from it."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from hapi.errors import HapiError
from hapi.settings import PathLike
from hapi.studies.arrays import Floats
from hapi.studies.risk.calibration import Calibration
from hapi.studies.risk.encoding import Column, encode
from hapi.studies.risk.predictors import Linear, Trees
from hapi.studies.risk.variables import Features, Variable
from hapi.studies.runs import Run

FORMAT_VERSION = 1
MODEL_FILE = "model.zip"


@dataclass(frozen=True)
class RiskModel:
    study: str
    outcome: str
    # Those of the training build, with only the variables that the model reads.
    features: Features
    is_synthetic: bool
    youngest_age: int
    columns: list[Column]
    predictor: Linear | Trees
    calibration: Calibration
    # The risk from which the study counted a patient as flagged.
    threshold: float

    def risks(self, inputs: pd.DataFrame) -> Floats:
        return self.calibration.risks(self.predictor.log_odds(encode(inputs, self.columns)))


def save_model(
    run: Run,
    features: Features,
    columns: Sequence[Column],
    predictor: Linear | Trees,
    calibration: Calibration,
    *,
    outcome: str,
    youngest_age: int,
    threshold: float,
) -> None:
    used = {column.variable: features.variables[column.variable] for column in columns}
    record = {
        "format_version": FORMAT_VERSION,
        "study": run.study,
        "outcome": outcome,
        "features": asdict(Features(features.version, features.uses_proxies, used)),
        "is_synthetic": run.build.is_synthetic,
        "youngest_age": youngest_age,
        "columns": [asdict(column) for column in columns],
        "predictor": asdict(predictor) if isinstance(predictor, Linear) else {"is_forest": predictor.is_forest},
        "calibration": asdict(calibration),
        "threshold": threshold,
    }
    partial = run.folder / f"{MODEL_FILE}.partial"
    with zipfile.ZipFile(partial, "w") as archive:
        # A ZipInfo has a fixed date, so that the same model gives the same bytes.
        archive.writestr(zipfile.ZipInfo("model.json"), json.dumps(record, indent=1), zipfile.ZIP_DEFLATED)
        if isinstance(predictor, Trees):
            archive.writestr(zipfile.ZipInfo("trees.ubj"), predictor.booster.save_raw("ubj"), zipfile.ZIP_DEFLATED)
    partial.replace(run.folder / MODEL_FILE)


def model_file(model: PathLike) -> Path:
    """Given the file, or the run folder that holds it."""
    path = Path(model).expanduser()
    path = path / MODEL_FILE if path.is_dir() else path
    if not path.is_file():
        raise HapiError(
            f"There is no model at {path}. Name the run folder of `hapi study nursing-needs`, `malnutrition` or "
            f"`early-warning`, or the {MODEL_FILE} in it."
        )
    return path


def load_model(model: PathLike) -> RiskModel:
    path = model_file(model)
    try:
        with zipfile.ZipFile(path) as archive:
            record = json.loads(archive.read("model.json"))
            if record.pop("format_version") > FORMAT_VERSION:
                raise HapiError(f"{path} was written by a later version of hapi. Upgrade hapi to use it.")
            columns = [Column(**column) for column in record["columns"]]
            variables = {name: Variable(**each) for name, each in record["features"]["variables"].items()}
            parts = {
                "features": Features(**record["features"] | {"variables": variables}),
                "columns": columns,
                "predictor": _predictor(archive, record["predictor"], len(columns)),
                "calibration": Calibration(**record["calibration"]),
            }
            return RiskModel(**record | parts)
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError, AttributeError):
        raise HapiError(f"{path} is damaged, or is not a model that hapi saved. Run its study again.") from None


def _predictor(archive: zipfile.ZipFile, record: dict[str, Any], width: int) -> Linear | Trees:
    predictor: Linear | Trees
    if "is_forest" in record:
        from xgboost import Booster

        predictor = Trees(Booster(model_file=bytearray(archive.read("trees.ubj"))), **record)
        widths = {predictor.booster.num_features()}
    else:
        predictor = Linear(**record)
        widths = {len(predictor.coefficients), len(predictor.typical)}
    if widths != {width}:
        raise ValueError("The predictor and the columns do not match.")
    return predictor
