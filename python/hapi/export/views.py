"""The public views as Parquet or CSV, and their data dictionary."""

import csv
from pathlib import Path

import duckdb

from hapi.output import FORMULA_START, as_cell
from hapi.queries import Row, identifier, literal, rows

# Every view of the labels schema is public too.
PUBLIC_VIEWS = {
    "evidence": [
        "admission_stage",
        "codes",
        "discharge_stage",
        "keyword_matches",
        "note_mentions",
        "staging_events",
        "wound_events",
        "wounds",
    ],
    "comparison": [
        "attrition",
        "definition_overlap",
        "definition_summary",
        "departure_effects",
        "disagreements",
        "ehapi_changes",
        "published_figures",
        "source_agreement",
        "stay_statuses",
    ],
    "quality": ["assessment_rates", "build_info", "case_list", "dropped_rows", "monthly_rates", "unit_rates"],
}
NOTE_TEXT_COLUMNS = {"snippet"}
SYNTHETIC_COLUMN = {"column": "is_synthetic", "type": "BOOLEAN", "description": "True if the data is synthetic."}


def public_columns(connection: duckdb.DuckDBPyConnection, has_note_text: bool) -> dict[str, list[Row]]:
    names = ", ".join(literal(f"{schema}.{view}") for schema, views in PUBLIC_VIEWS.items() for view in views)
    columns = rows(
        connection,
        f"""
        with relations as (
            select schema_name, table_name, comment from duckdb_tables()
            union all select schema_name, view_name, comment from duckdb_views()
        )
        select schema_name || '.' || table_name as view, column_name as column, data_type as type,
            columns.comment as description, relations.comment as view_description
        from duckdb_columns() as columns join relations using (schema_name, table_name)
        where schema_name = 'labels' or view in ({names})
        order by view, column_index
        """,
    )
    views: dict[str, list[Row]] = {}
    for column in columns:
        if has_note_text or column["column"] not in NOTE_TEXT_COLUMNS:
            views.setdefault(column["view"], []).append(column)
    return views


def write_view(connection: duckdb.DuckDBPyConnection, view: str, columns: list[Row], path: Path) -> None:
    is_csv = path.suffix == ".csv"
    items = [_as_text(column) if is_csv and column["type"] == "VARCHAR" else _name(column) for column in columns]
    if _lacks_mark(columns):
        items.append("(select is_synthetic from core.source_coverage) as is_synthetic")
    relation = connection.sql(f"select {', '.join(items)} from {view} order by all")
    if is_csv:
        relation.write_csv(str(path), header=True)
    else:
        relation.write_parquet(str(path), compression="snappy")


def write_dictionary(views: dict[str, list[Row]], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["view", "column", "type", "description", "view_description"])
        writer.writeheader()
        for columns in views.values():
            for column in columns + [columns[0] | SYNTHETIC_COLUMN] * _lacks_mark(columns):
                writer.writerow({part: as_cell(text or "") for part, text in column.items()})


def _lacks_mark(columns: list[Row]) -> bool:
    return all(column["column"] != "is_synthetic" for column in columns)


def _name(column: Row) -> str:
    return identifier(str(column["column"]))


def _as_text(column: Row) -> str:
    return f"regexp_replace({_name(column)}, {literal(FORMULA_START)}, '''\\1') as {_name(column)}"
