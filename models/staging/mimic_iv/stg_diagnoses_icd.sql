select
    {{ read_id('hadm_id') }} as hadm_id,
    'ICD-' || {{ read_id('icd_version') }} || '-CM' as code_system,
    {{ read_code('icd_code', is_diagnosis=true) }} as code
from {{ source('mimic_iv', 'diagnoses_icd') }}
