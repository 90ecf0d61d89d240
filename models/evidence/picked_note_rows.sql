-- The rows of core.note_rows for the picked notes, without reading the other notes' text again.
-- depends_on: {{ ref('stays') }}
with replayed_stg_notes as (
    select * from {{ ref('picked_notes') }}
),

{{ replay([ref('note_rows')], inputs=['stg_notes']) }}

select * from replayed_note_rows
