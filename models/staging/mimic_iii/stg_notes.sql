select
    coalesce({{ read_id('row_id') }}, file_row) as note_id,
    {{ read_id('hadm_id') }} as hadm_id,
    cast({{ read_time('chartdate') }} as date) as charted_on,
    {{ read_time('charttime') }} as charted_at,
    {{ read_time('storetime') }} as stored_at,
    category,
    {{ read_flag('iserror') }} as is_error,
    text as note_text
from {{ source('mimic_iii', 'noteevents') }}
