-- The reader keeps only the items in this seed.
-- depends_on: {{ ref('mimic_lab_items') }}
select
    {{ read_id('hadm_id') }} as hadm_id,
    {{ read_id('itemid') }} as item_id,
    {{ read_time('charttime') }} as charted_at,
    {{ read_time('storetime') }} as stored_at,
    value as value_text,
    {{ read_number('valuenum') }} as value_number
from {{ source('mimic_iv', 'labevents') }}
