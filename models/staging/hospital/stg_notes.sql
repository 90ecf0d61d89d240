{{ config(sql_header=define_time_readers()) }}

with {{ typed_file('notes', times=['written_at', 'recorded_at']) }}

select
    file_row as note_id,
    stay_id as hadm_id,
    cast({{ read_local_time('written_at') }} as date) as charted_on,
    case when {{ has_clock('written_at') }} then {{ read_local_time('written_at') }} end as charted_at,
    {{ read_recorded_at() }} as stored_at,
    category,
    false as is_error,
    text as note_text
from file_rows
