{{ config(sql_header=define_time_readers()) }}

with {{ typed_file('unit_stays', times=['entered_at', 'left_at']) }}

select
    stay_id as hadm_id,
    file_row as unit_stay_id,
    unit,
    {{ read_local_time('entered_at') }} as entered_at,
    {{ read_local_time('left_at') }} as left_at
from file_rows
