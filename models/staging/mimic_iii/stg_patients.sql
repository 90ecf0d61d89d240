select
    {{ read_id('subject_id') }} as subject_id,
    {{ read_time('dob') }} as born_at,
    upper(gender) as sex
from {{ source('mimic_iii', 'patients') }}
