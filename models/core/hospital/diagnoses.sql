-- Codes have no dots.
select
    hadm_id,
    code_system,
    code,
    present_on_admission
from {{ ref('stg_diagnoses') }}
where hadm_id in (select stays.hadm_id from {{ ref('stays') }} as stays)
