select
    {{ read_id('hadm_id') }} as hadm_id,
    {{ read_id('stay_id') }} as unit_stay_id,
    first_careunit as unit,
    {{ read_time('intime') }} as entered_at,
    {{ read_time('outtime') }} as left_at
from {{ source('mimic_iv', 'icustays') }}
