"""The tables of a source, as its dbt `_sources.yml` declares them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from hapi.errors import HapiError

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class SourceTable:
    name: str
    file_stem: str
    columns: tuple[str, ...]
    required_columns: tuple[str, ...]
    is_required: bool
    row_limit_bytes: int
    item_seeds: tuple[str, ...]


def source_names(project: Path) -> list[str]:
    return sorted(path.parent.name for path in project.glob("models/staging/*/_sources.yml"))


def source_tables(project: Path, source: str) -> dict[str, SourceTable]:
    if source not in source_names(project):
        raise HapiError(f"HAPI_SOURCE is '{source}'. Set it to one of: {', '.join(source_names(project))}.")
    declared = yaml.safe_load((project / "models/staging" / source / "_sources.yml").read_bytes())
    return {table["name"]: _source_table(table) for table in declared["sources"][0]["tables"]}


def _source_table(declared: dict[str, Any]) -> SourceTable:
    meta = declared["config"]["meta"]
    required = tuple(meta["columns"])
    return SourceTable(
        name=declared["name"],
        file_stem=meta["file"],
        columns=required + tuple(meta.get("optional_columns", ())),
        required_columns=required,
        is_required=meta.get("required", False),
        row_limit_bytes=meta.get("row_limit_mb", 1) * MEGABYTE,
        item_seeds=tuple(meta.get("item_seeds", ())),
    )
