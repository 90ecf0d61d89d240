-- An order has dates and no times, so it stands at the end of each day.
select
    {{ read_id('hadm_id') }} as hadm_id,
    cast(cast({{ read_time('startdate') }} as date) as timestamp) + interval 86399 seconds as started_at,
    cast(cast({{ read_time('enddate') }} as date) as timestamp) + interval 86399 seconds as ended_at,
    regexp_extract(lower(drug), '[a-z]+', 0) as first_word,
    upper(route) as route
from {{ source('mimic_iii', 'prescriptions') }}
