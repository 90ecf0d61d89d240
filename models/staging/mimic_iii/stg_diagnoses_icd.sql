select
    {{ read_id('hadm_id') }} as hadm_id,
    'ICD-9-CM' as code_system,
    {{ read_code('icd9_code', is_diagnosis=true) }} as code
from {{ source('mimic_iii', 'diagnoses_icd') }}
