select
    {{ read_id('subject_id') }} as subject_id,
    -- Born on 1 January, a patient's age is anchor_age plus the years since anchor_year.
    make_timestamp({{ read_id('anchor_year') }} - {{ read_id('anchor_age') }}, 1, 1, 0, 0, 0) as born_at,
    upper(gender) as sex
from {{ source('mimic_iv', 'patients') }}
