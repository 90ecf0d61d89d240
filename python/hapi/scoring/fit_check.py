"""Refuses a model that does not fit a build's features."""

import pandas as pd

from hapi.errors import HapiError
from hapi.studies.risk.saved_model import RiskModel
from hapi.studies.risk.variables import Features


def check_features(model: RiskModel, build: Features) -> None:
    if model.features.version != build.version:
        _refuse(f"it was trained on version {model.features.version} of them, and the build has {build.version}")
    if model.study == "nursing-needs" and model.features.uses_proxies != build.uses_proxies:
        real, proxy = "the real nursing needs score", "MIMIC's proxy"
        trained, found = (proxy, real) if model.features.uses_proxies else (real, proxy)
        _refuse(f"it was trained on {trained}, and the build has {found}")
    for name, trained_on in model.features.variables.items():
        variable = build.variables.get(name)
        if variable is None:
            _refuse(f"the build has no {name}")
        elif variable.unit != trained_on.unit:
            _refuse(f"it takes {name} in {trained_on.unit or 'no unit'}, and the build has {variable.unit or 'none'}")
        elif trained_on.is_category and not trained_on.words.items() <= variable.words.items():
            _refuse(f"the build numbers the categories of {name} differently")


def check_inputs(model: RiskModel, inputs: pd.DataFrame) -> None:
    if lacking := sorted({column.input for column in model.columns} - set(inputs.columns)):
        _refuse(f"the build does not give {', '.join(lacking[:5])}")


def _refuse(reason: str) -> None:
    raise HapiError(f"The model does not fit this build's features: {reason}. Train it again on such a build.")
