"""HAPI_DATA, HAPI_SOURCE and HAPI_DB. A value that is passed in wins over the setting."""

import os
from pathlib import Path

from hapi.errors import HapiError

PathLike = str | os.PathLike[str]


def project_folder() -> Path:
    """The dbt project: the checkout that this package runs from, or else the copy in the wheel."""
    checkout = Path(__file__).parents[2]
    return checkout if (checkout / "dbt_project.yml").exists() else Path(__file__).with_name("dbt_project")


def data_folder(given: PathLike | None = None) -> Path:
    return Path(_setting("HAPI_DATA", given, project_folder() / "sample")).expanduser()


def source_name(given: str | None = None) -> str:
    return _setting("HAPI_SOURCE", given, "mimic_iii")


def database_path(given: PathLike | None = None) -> Path:
    return Path(_setting("HAPI_DB", given, "hapi.duckdb")).expanduser()


def _setting(name: str, given: PathLike | None, default: PathLike) -> str:
    value = os.fspath(os.environ.get(name, default) if given is None else given)
    # An empty value is a slip in a script: falling back on the sample would replace real labels.
    if not value:
        raise HapiError(f"{name} is set but empty. Give it a value, or unset it to use the default.")
    return value
