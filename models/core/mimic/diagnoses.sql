-- Codes have no dots. MIMIC does not record whether a diagnosis was present on admission.
select
    hadm_id,
    code_system,
    code,
    cast(null as string) as present_on_admission
from {{ ref('stg_diagnoses_icd') }}
where hadm_id in (select stays.hadm_id from {{ ref('stays') }} as stays)
