"""Each stay's cut-off time, and the document that the database makes for it."""

from collections.abc import Iterator
from dataclasses import dataclass

import duckdb
import pandas as pd
import pyarrow as pa

from hapi.errors import HapiError
from hapi.studies.definitions.durations import compare_durations, match_durations
from hapi.studies.progress import tracked
from hapi.studies.randomness import stream

STAYS_AT_ONCE = 1500


@dataclass(frozen=True)
class Cutoffs:
    # subject_id, hadm_id, predict_at, has_event; in the order of hadm_id.
    stays: pd.DataFrame
    fits: pd.DataFrame
    durations: pd.DataFrame


def choose_cutoffs(connection: duckdb.DuckDBPyConnection, seed: int) -> Cutoffs:
    """For the stays that any label view labels, so that a document does not depend on which views are compared."""
    _require_notes(connection)
    stays = connection.sql(
        """
        select *, event_at is not null as has_event
        from features.event_times
        where
            coalesce(hours_to_event, hours_to_discharge) > 0
            and hadm_id in (select hadm_id from labels.all_labels where label is not null)
        order by hadm_id
        """
    ).df()
    event_hours = stays["hours_to_event"][stays["has_event"]].to_numpy()
    others = stays[~stays["has_event"]]
    whole_hours = others["hours_to_discharge"].to_numpy()
    matching = match_durations(event_hours, whole_hours, stream(seed, "durations"))
    # Rounded up, so that the shortest duration still holds the first note.
    sampled_at = (others["first_note_at"] + pd.to_timedelta(matching.hours, unit="h")).dt.ceil("s")
    sampled_at = sampled_at.clip(upper=others["discharged_at"]).astype(stays["event_at"].dtype)
    stays["predict_at"] = stays["event_at"].fillna(sampled_at)
    groups = {"without, to discharge": whole_hours, "without, matched": matching.hours}
    columns = ["subject_id", "hadm_id", "predict_at", "has_event"]
    return Cutoffs(stays[columns], matching.fits, compare_durations(event_hours, groups))


def checked_cutoffs(connection: duckdb.DuckDBPyConnection, cutoffs: pd.DataFrame) -> pd.DataFrame:
    """A user's own cut-off times, with ids of the build's type."""
    if not isinstance(cutoffs, pd.DataFrame) or not {"hadm_id", "predict_at"} <= set(cutoffs.columns):
        raise HapiError("The cut-offs must be a frame with the columns hadm_id and predict_at. A database goes in db=.")
    if not pd.api.types.is_datetime64_dtype(cutoffs["predict_at"]) or cutoffs["predict_at"].isna().any():
        raise HapiError("predict_at must hold a time in every row, without a time zone. See pandas.to_datetime.")
    _require_notes(connection)
    stays = connection.sql("select hadm_id from core.stays").df()["hadm_id"]
    if unknown := int((~cutoffs["hadm_id"].isin(stays)).sum()):
        kind = "numbers" if pd.api.types.is_numeric_dtype(stays) else "text"
        raise HapiError(f"{unknown} of the cut-offs name no stay of this build, whose ids are {kind}.")
    return cutoffs.astype({"hadm_id": stays.dtype})


def document_batches(
    connection: duckdb.DuckDBPyConnection, cutoffs: pd.DataFrame, shows_progress: bool = False
) -> Iterator[pa.Table]:
    """A row for each row of `cutoffs`, in order, a few at a time. Without a note the document is null."""
    # DuckDB would otherwise keep every note that it has read in memory.
    connection.execute("set memory_limit = '1500MB'")
    for start in tracked(range(0, max(1, len(cutoffs)), STAYS_AT_ONCE), "Reading notes", shows_progress):
        batch = cutoffs[["hadm_id", "predict_at"]].iloc[start : start + STAYS_AT_ONCE]
        connection.register("cutoff_batch", batch.assign(place=range(len(batch))))
        yield connection.sql(
            """
            select coalesce(note_count, 0) as note_count, document
            from cutoff_batch left join features.note_documents('cutoff_batch') using (hadm_id, predict_at)
            order by place
            """
        ).to_arrow_table()


def _require_notes(connection: duckdb.DuckDBPyConnection) -> None:
    try:
        stays_with_notes = connection.sql("select count(*) from features.event_times").fetchall()[0][0]
    except duckdb.CatalogException:
        raise HapiError("This database was built by an earlier version of hapi. Run `hapi build` again.") from None
    if not stays_with_notes:
        raise HapiError(
            "This build has no notes, and the study trains on them. Add the notes table to the data folder and "
            "run `hapi build` again, or try the study on a cohort from `hapi synth`."
        )
