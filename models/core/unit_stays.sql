-- Where each patient was. On MIMIC these are the ICU stays alone, each under its first unit.
select
    hadm_id,
    unit_stay_id,
    unit,
    entered_at,
    left_at
from {{ ref('unit_stay_rows') }}
where drop_reason is null
