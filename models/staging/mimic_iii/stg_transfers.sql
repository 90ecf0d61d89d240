select
    {{ read_id('hadm_id') }} as hadm_id,
    coalesce(curr_careunit, 'Ward') as unit,  -- only the ICUs are named
    icustay_id is not null as is_icu,
    {{ read_time('intime') }} as entered_at,
    {{ read_time('outtime') }} as left_at
from {{ source('mimic_iii', 'transfers') }}
