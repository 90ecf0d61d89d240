-- The reader keeps only the items in this seed.
-- depends_on: {{ ref('mimic_procedure_items') }}
select
    {{ read_id('hadm_id') }} as hadm_id,
    {{ read_id('itemid') }} as item_id,
    {{ read_time('starttime') }} as started_at,
    {{ read_time('storetime') }} as stored_at,
    coalesce(lower(statusdescription) = 'rewritten', false) as is_error
from {{ source('mimic_iv', 'procedureevents') }}
