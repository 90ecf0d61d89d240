-- Vitals, assessments and lab results, in the unit in which they were charted.
select
    chart.hadm_id,
    chart.charted_at as observed_at,
    chart.known_at,
    items.name,
    chart.value_number,
    chart.value_text,
    items.unit
from {{ ref('chart_rows') }} as chart
inner join {{ ref('mimic_chart_items') }} as items on chart.item_id = items.item_id
where chart.drop_reason is null

union all

select
    labs.hadm_id,
    labs.charted_at as observed_at,
    labs.known_at,
    items.name,
    labs.value_number,
    labs.value_text,
    items.unit
from {{ ref('lab_rows') }} as labs
inner join {{ ref('mimic_lab_items') }} as items on labs.item_id = items.item_id
where labs.drop_reason is null
