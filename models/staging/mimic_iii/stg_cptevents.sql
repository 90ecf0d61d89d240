select
    {{ read_id('hadm_id') }} as hadm_id,
    'CPT' as code_system,
    {{ read_code('cpt_cd') }} as code
from {{ source('mimic_iii', 'cptevents') }}
