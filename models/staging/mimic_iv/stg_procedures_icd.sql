select
    {{ read_id('hadm_id') }} as hadm_id,
    'ICD-' || {{ read_id('icd_version') }} || ' procedure' as code_system,
    {{ read_code('icd_code') }} as code
from {{ source('mimic_iv', 'procedures_icd') }}
