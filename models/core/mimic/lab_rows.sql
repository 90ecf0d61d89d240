-- Every staged lab row, and why it is dropped if it is.
select
    labs.hadm_id,
    labs.item_id,
    labs.charted_at,
    greatest(labs.charted_at, labs.stored_at) as known_at,
    labs.value_text,
    labs.value_number,
    case when labs.item_id is null then 'unused_item' else {{ drop_reason('labs.charted_at') }} end as drop_reason
from {{ ref('stg_labevents') }} as labs
left join {{ ref('stays') }} as stays on labs.hadm_id = stays.hadm_id
