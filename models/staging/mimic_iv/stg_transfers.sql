select
    {{ read_id('hadm_id') }} as hadm_id,
    careunit as unit,
    coalesce(careunit in (select icu.unit from {{ ref('stg_unit_stays') }} as icu), false) as is_icu,
    {{ read_time('intime') }} as entered_at,
    {{ read_time('outtime') }} as left_at
from {{ source('mimic_iv', 'transfers') }}
