"""Labels in the label schema of the Medical Event Data Standard (MEDS)."""

from pathlib import Path

import duckdb

from hapi.queries import literal

# A stay that names no patient is a patient of its own.
PATIENT = "coalesce(stays.subject_id::text, 'stay ' || stays.hadm_id)"
# MEDS needs whole numbers. Text ids are kept if every one is plainly a number, and otherwise all are numbered.
SUBJECTS = f"""
    select
        case
            when bool_and(coalesce(try_cast(id as bigint)::text = id, false)) over () then try_cast(id as bigint)
            else row_number() over (order by id)
        end as subject_id,
        id as source_subject_id
    from (select distinct {PATIENT} as id from core.stays)
"""


def write_labels(connection: duckdb.DuckDBPyConnection, folder: Path, predict_at_hours: int) -> None:
    """A stay that has ended, or whose injury has begun, by the prediction time has nothing left to predict."""
    subjects = connection.sql(SUBJECTS)
    folder.mkdir()
    if subjects.filter("subject_id::text <> source_subject_id").limit(1).fetchall():
        subjects.order("subject_id").write_parquet(str(folder / "subject_ids.parquet"))
    [(is_synthetic,)] = connection.sql("select is_synthetic::text from core.source_coverage").fetchall()
    for (view,) in connection.sql("select definition || '_v' || version from seeds.definitions").fetchall():
        (folder / view).mkdir()
        connection.execute(
            f"""
            copy (
                select
                    subjects.subject_id,
                    (stays.admitted_at + to_hours({predict_at_hours}))::timestamp as prediction_time,
                    labels.label = 1 as boolean_value
                from labels.{view} as labels
                join core.stays using (hadm_id)
                join ({SUBJECTS}) as subjects on {PATIENT} = subjects.source_subject_id
                where labels.label is not null and least(labels.onset_at, stays.discharged_at) > prediction_time
                order by all
            ) to {literal(str(folder / view / "labels.parquet"))}
            (kv_metadata {{is_synthetic: {literal(is_synthetic)}}})
            """
        )
