"""Hospital-acquired pressure injury labels from hospital records."""

from importlib import import_module
from typing import TYPE_CHECKING

from hapi.errors import HapiError

__all__ = [
    "HapiError",
    "build",
    "documents",
    "labels",
    "read_run",
    "results",
    "score",
    "study_definitions",
    "study_early_warning",
    "study_malnutrition",
    "study_nursing_needs",
]

if TYPE_CHECKING:
    from hapi.api import (
        build,
        documents,
        labels,
        read_run,
        results,
        score,
        study_definitions,
        study_early_warning,
        study_malnutrition,
        study_nursing_needs,
    )
else:

    def __getattr__(name: str) -> object:
        """Imports the API when it is first used, so that `hapi --help` loads no library."""
        if name not in __all__:
            raise AttributeError(f"module 'hapi' has no attribute {name!r}")
        return getattr(import_module("hapi.api"), name)

    def __dir__() -> list[str]:
        return __all__
