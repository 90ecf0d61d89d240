-- The reader keeps only the items in these seeds.
-- depends_on: {{ ref('mimic_skin_items') }} {{ ref('mimic_chart_items') }}
select
    {{ read_id('hadm_id') }} as hadm_id,
    {{ read_id('stay_id') }} as unit_stay_id,
    {{ read_id('itemid') }} as item_id,
    {{ read_time('charttime') }} as charted_at,
    {{ read_time('storetime') }} as stored_at,
    value as value_text,
    {{ read_number('valuenum') }} as value_number,
    false as is_error
from {{ source('mimic_iv', 'chartevents') }}
