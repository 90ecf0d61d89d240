{{ config(materialized='table') }}

-- Where each stay's notes are cut for the comparison of definitions, whatever the stay's label: at its earliest
-- staging event or keyword later than 24 h after admission. A stay without a note has no row.
--
-- A keyword in a note without a time stands at 00:00, so nothing of that day comes before it.
-- The first note is the first to become known, since a document holds only what was known.

with events as (
    select
        hadm_id,
        staged_at as event_at
    from {{ ref('staging_events') }}
    union all
    select
        hadm_id,
        written_at as event_at
    from {{ ref('keyword_matches') }}
    where drop_reason is null and negation_cue is null and not is_followed_by_colon
),

first_late_events as (
    select
        events.hadm_id,
        min(events.event_at) as event_at
    from events
    inner join {{ ref('stays') }} as stays on events.hadm_id = stays.hadm_id
    where events.event_at > stays.admitted_at + interval 24 hours
    group by events.hadm_id
),

first_notes as (
    select
        hadm_id,
        min(greatest(written_at, known_at)) as first_note_at
    from {{ ref('notes') }}
    where note_text is not null
    group by hadm_id
)

select
    stays.subject_id,
    stays.hadm_id,
    notes.first_note_at,
    late.event_at,
    stays.discharged_at,
    {{ hours_between('notes.first_note_at', 'late.event_at') }} as hours_to_event,
    {{ hours_between('notes.first_note_at', 'stays.discharged_at') }} as hours_to_discharge
from {{ ref('stays') }} as stays
inner join first_notes as notes on stays.hadm_id = notes.hadm_id
left join first_late_events as late on stays.hadm_id = late.hadm_id
