"""Who is scored, and as of when."""

import os
from datetime import datetime
from zoneinfo import ZoneInfo

import pandas as pd
from duckdb import DuckDBPyConnection

from hapi.errors import HapiError
from hapi.settings import check_time_settings

LONGEST_STAY_HOURS = 1_000_000
OLDEST_EXTRACT = pd.Timedelta(hours=24)


def local_time(as_of: str | datetime | None) -> datetime:
    """In the hospital's zone, as the build's times are. Without a time, now."""
    check_time_settings()
    zone = ZoneInfo(name) if (name := os.environ.get("HAPI_TIME_ZONE")) else None
    if as_of is None:
        return datetime.now(zone).replace(tzinfo=None, microsecond=0)
    try:
        time = as_of if isinstance(as_of, datetime) else datetime.fromisoformat(as_of.strip())
    except ValueError:
        raise HapiError(f"'{as_of}' is not a time. Write it year first, as 2024-03-05 07:00.") from None
    if time.tzinfo and not zone:
        raise HapiError(f"'{as_of}' has an offset. Leave it out, or set HAPI_TIME_ZONE to the hospital's zone.")
    return time.astimezone(zone).replace(tzinfo=None) if time.tzinfo else time


def in_hospital(connection: DuckDBPyConnection, as_of: datetime | None, hours: int | None) -> pd.DataFrame:
    """At one time, or some hours after each admission. A discharge time, if there is one, only says who has left."""
    if hours is not None and not 0 < hours <= LONGEST_STAY_HOURS:
        raise HapiError(f"The hours after admission must be from 1 to {LONGEST_STAY_HOURS:,}.")
    stays = connection.execute(
        """
        with timed as (
            select * from (
                select *, coalesce($as_of::timestamp, admitted_at + to_hours($hours::bigint)) as as_of from core.stays
            )
            where admitted_at <= as_of and coalesce(discharged_at > as_of, true)
        ),
        charted as (
            select
                hadm_id, max(known_at) as last_known_at,
                bool_or(known_at < as_of and observed_at >= as_of - interval 24 hours) as has_recent_chart
            from timed join core.observations using (hadm_id) group by hadm_id
        )
        select
            subject_id, timed.hadm_id, timed.admitted_at, as_of, age, window_ends_at,
            (
                select max_by(unit, entered_at) from core.unit_stays as units
                where units.hadm_id = timed.hadm_id and entered_at <= as_of and coalesce(left_at > as_of, true)
            ) as unit,
            charts_only_icu,
            timed.hadm_id in (
                select hadm_id
                from evidence.wounds join evidence.wound_events using (hadm_id, wound_number) join timed using (hadm_id)
                where assessed_at = first_harm_at and known_at < timed.as_of
            ) as is_injured,
            coalesce(has_recent_chart, false) as has_recent_chart,
            greatest(
                max(last_known_at) over (), (select max(greatest(admitted_at, discharged_at)) from core.stays)
            ) as build_ends_at
        from timed join evidence.baseline_windows using (hadm_id) left join charted using (hadm_id)
        cross join core.source_coverage
        order by timed.hadm_id
        """,
        {"as_of": as_of, "hours": hours},
    ).df()
    when = f"at {as_of}" if hours is None else f"{hours} h after admission"
    if stays.empty:
        [(first, last)] = connection.sql("select min(admitted_at), max(admitted_at) from core.stays").fetchall()
        raise HapiError(
            f"No patient is in hospital {when}. This build's admissions run from {first} to {last}. "
            "Choose a time with --as-of, or score each stay with --hours-after-admission."
        )
    # A stay without a discharge time is known to go on only as far as the build does.
    is_reached = stays["as_of"] <= stays["build_ends_at"] + (OLDEST_EXTRACT if hours is None else pd.Timedelta(0))
    if not is_reached.any():
        raise HapiError(
            f"This build's records end at {stays['build_ends_at'].max()}, so it cannot tell who is in hospital {when}. "
            "Build a newer extract, or choose an earlier time."
        )
    return stays[is_reached].reset_index(drop=True)
