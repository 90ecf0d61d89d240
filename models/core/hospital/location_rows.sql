-- Every time on a unit. A stay that has none is one long time on a unit without a name.
select
    stays.hadm_id,
    units.unit,
    true as is_charted,
    coalesce(units.entered_at, stays.admitted_at) as entered_at,
    units.left_at,
    cast(null as string) as drop_reason
from {{ ref('stays') }} as stays
left join {{ ref('unit_stays') }} as units on stays.hadm_id = units.hadm_id
