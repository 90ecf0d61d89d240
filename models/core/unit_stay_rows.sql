-- Every unit stay, and why it is dropped if it is.
select
    units.*,
    case when stays.hadm_id is null then 'no_stay' when units.entered_at is null then 'no_time' end as drop_reason
from {{ ref('stg_unit_stays') }} as units
left join {{ ref('stays') }} as stays on units.hadm_id = stays.hadm_id
