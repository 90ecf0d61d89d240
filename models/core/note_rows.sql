-- Every note, and why it is dropped if it is.
-- A note with a date but no time stands at 00:00 of that date, and is known only at the end of it.
with timed_notes as (
    select
        *,
        coalesce(charted_at, cast(charted_on as timestamp)) as written_at,
        coalesce(charted_at, cast(charted_on as timestamp) + interval 86399 seconds) as written_by
    from {{ ref('stg_notes') }}
)

select
    notes.note_id,
    notes.hadm_id,
    notes.written_at,
    notes.charted_at is not null as has_time,
    greatest(notes.written_by, notes.stored_at) as known_at,
    notes.category,
    notes.note_text,
    {{ drop_reason('notes.written_at', 'notes.is_error') }} as drop_reason
from timed_notes as notes
left join {{ ref('stays') }} as stays on notes.hadm_id = stays.hadm_id
