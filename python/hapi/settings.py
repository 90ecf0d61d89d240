"""The HAPI_ settings. A value that is passed in wins over the setting."""

import os
from pathlib import Path
from zoneinfo import available_timezones

from hapi.errors import HapiError

PathLike = str | os.PathLike[str]
SCHEMAS = ("seeds", "staging", "core", "evidence", "labels", "comparison", "quality", "features")


def project_folder() -> Path:
    """The dbt project: the checkout that this package runs from, or else the copy in the wheel."""
    checkout = Path(__file__).parents[2]
    return checkout if (checkout / "dbt_project.yml").exists() else Path(__file__).with_name("dbt_project")


def data_folder(given: PathLike | None = None) -> Path:
    return Path(_setting("HAPI_DATA", given, project_folder() / "sample")).expanduser()


def source_name(given: str | None = None) -> str:
    return _setting("HAPI_SOURCE", given, "mimic_iii")


def database_path(given: PathLike | None = None) -> Path:
    path = Path(_setting("HAPI_DB", given, "hapi.duckdb")).expanduser()
    # DuckDB calls a database after its file, and could not tell labels.ehapi_v1's schema from the database.
    if (name := path.name.split(".")[0].lower()) in SCHEMAS:
        raise HapiError(f"A database cannot be called {path.name}, as it has a schema {name}. Try hapi-{path.name}.")
    return path


def check_time_settings() -> None:
    """The hospital source's staging models read these two."""
    order, zone = os.environ.get("HAPI_DATE_ORDER"), os.environ.get("HAPI_TIME_ZONE")
    if order and order.lower() not in ("dmy", "mdy"):
        raise HapiError(f"HAPI_DATE_ORDER is '{order}'. Set it to dmy (day first) or mdy (month first).")
    if zone and zone not in available_timezones():
        raise HapiError(f"HAPI_TIME_ZONE is '{zone}'. Set it to a zone's name, such as America/New_York or UTC.")


def _setting(name: str, given: PathLike | None, default: PathLike) -> str:
    value = os.fspath(os.environ.get(name, default) if given is None else given)
    # An empty value is a slip in a script: falling back on the sample would replace real labels.
    if not value:
        raise HapiError(f"{name} is set but empty. Give it a value, or unset it to use the default.")
    return value
