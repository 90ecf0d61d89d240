select
    note_id,
    hadm_id,
    written_at,
    has_time,
    known_at,
    category,
    note_text
from {{ ref('note_rows') }}
where drop_reason is null
