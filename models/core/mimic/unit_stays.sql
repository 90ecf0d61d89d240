-- MIMIC charts only the ICU, so these are the ICU stays, each under its first unit.
select
    hadm_id,
    unit_stay_id,
    unit,
    entered_at,
    left_at
from {{ ref('stg_icustays') }}
where entered_at is not null and hadm_id in (select stays.hadm_id from {{ ref('stays') }} as stays)
