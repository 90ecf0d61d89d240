select
    {{ read_id('hadm_id') }} as hadm_id,
    'ICD-9 procedure' as code_system,
    {{ read_code('icd9_code') }} as code
from {{ source('mimic_iii', 'procedures_icd') }}
