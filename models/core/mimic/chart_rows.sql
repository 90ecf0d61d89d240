-- Every staged chart row, and why it is dropped if it is.
select
    chart.hadm_id,
    chart.unit_stay_id,
    chart.item_id,
    chart.charted_at,
    greatest(chart.charted_at, chart.stored_at) as known_at,
    chart.value_text,
    chart.value_number,
    case
        when chart.item_id is null then 'unused_item'
        else {{ drop_reason('chart.charted_at', 'chart.is_error') }}
    end as drop_reason
from {{ ref('stg_chartevents') }} as chart
left join {{ ref('stays') }} as stays on chart.hadm_id = stays.hadm_id
