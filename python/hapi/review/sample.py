"""The record of a drawn sample. It holds all that scoring needs, so a review outlives its database."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from hapi.errors import HapiError

FORMAT_VERSION = 1
RECORD = "sample.json"
WORKBOOKS = "workbooks"


@dataclass(frozen=True)
class Stratum:
    name: str
    stays: int
    # For each definition, the statuses that it gives to any stay of the stratum.
    statuses: dict[str, list[str]]


@dataclass(frozen=True)
class Item:
    # Such as R3F9A-017. It names the sample too, and no spreadsheet takes it for a number or a date.
    code: str
    hadm_id: int | str
    stratum: str
    weight: float
    statuses: dict[str, str]


@dataclass(frozen=True)
class Sample:
    build_id: str
    is_synthetic: bool
    seed: int
    definitions: list[str]
    strata: list[Stratum]
    items: list[Item]


def write_sample(sample: Sample, folder: Path) -> None:
    record = {"format_version": FORMAT_VERSION} | asdict(sample)
    (folder / RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def read_sample(folder: Path) -> Sample:
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record.pop("format_version") > FORMAT_VERSION:
            raise HapiError(f"{folder} was written by a later version of hapi. Upgrade hapi to read it.")
        strata, items = [Stratum(**each) for each in record["strata"]], [Item(**each) for each in record["items"]]
        return Sample(**record | {"strata": strata, "items": items})
    except (FileNotFoundError, NotADirectoryError):
        raise HapiError(f"{folder} has no {RECORD}. Name the folder that `hapi review draw` wrote.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise HapiError(
            f"{folder / RECORD} is damaged. Restore it: the answers cannot be weighted without it."
        ) from None
