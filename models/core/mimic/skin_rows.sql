{{ config(materialized='table') }}

-- One row for each charted stage value, dropped ones too, with the sites and types charted beside it.
with skin_chart as (
    select
        chart.*,
        items.field,
        items.wound_slot
    from {{ ref('chart_rows') }} as chart
    inner join {{ ref('mimic_skin_items') }} as items on chart.item_id = items.item_id
),

-- Site and type are multiple choice, so they are gathered into lists before the join.
descriptions as (
    select
        hadm_id,
        unit_stay_id,
        wound_slot,
        charted_at,
        {{ list_of('value_text', "field = 'site'") }} as sites,
        -- MIMIC-IV has both spellings.
        {{ list_of("replace(value_text, 'Pressure Ulcer', 'Pressure ulcer')", "field = 'wound_type'") }} as wound_types
    from skin_chart
    where field <> 'stage' and drop_reason is null and lower(value_text) <> 'not applicable'
    group by hadm_id, unit_stay_id, wound_slot, charted_at
)

select
    stages.hadm_id,
    stages.unit_stay_id,
    stages.wound_slot,
    stages.charted_at as assessed_at,
    stages.known_at,
    stages.value_text as charted_value,
    case when stages.value_text is null then 'not a stage' else stage_values.stage end as stage,
    array_sort(array_distinct(descriptions.sites)) as sites,
    array_sort(array_distinct(descriptions.wound_types)) as wound_types,
    false as is_present_on_admission,
    stages.drop_reason
from skin_chart as stages
left join {{ ref('stage_values') }} as stage_values
    on lower(replace(stages.value_text, ' ', '')) = lower(replace(stage_values.charted_value, ' ', ''))
left join descriptions
    on
        stages.hadm_id = descriptions.hadm_id
        and stages.unit_stay_id is not distinct from descriptions.unit_stay_id
        and stages.wound_slot = descriptions.wound_slot
        and stages.charted_at = descriptions.charted_at
where stages.field = 'stage'
