-- An order has dates and no times, so it stands at the end of each day.
select
    {{ read_id('hadm_id') }} as hadm_id,
    date_trunc('day', {{ read_time('startdate') }}) + interval 86399 seconds as started_at,
    date_trunc('day', {{ read_time('enddate') }}) + interval 86399 seconds as ended_at,
    regexp_extract(lower(drug), '[a-z]+') as first_word,
    upper(route) as route
from {{ source('mimic_iii', 'prescriptions') }}
