select
    {{ read_id('hadm_id') }} as hadm_id,
    {{ read_time('starttime') }} as started_at,
    {{ read_time('stoptime') }} as ended_at,
    regexp_extract(lower(drug), '[a-z]+', 0) as first_word,
    upper(route) as route
from {{ source('mimic_iv', 'prescriptions') }}
