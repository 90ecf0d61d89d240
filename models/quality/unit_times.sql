-- Where each patient was, and for how long within the stay.
-- A time with no end lasts until the next one begins, or until discharge. Time that is listed twice for one
-- unit counts once, and names that differ only in letter case are one unit.
with ended as (
    select
        places.hadm_id,
        coalesce(min(places.unit) over (partition by lower(places.unit)), 'Unit not recorded') as unit,
        places.is_charted,
        places.entered_at,
        coalesce(places.left_at, lead(places.entered_at) over in_order, stays.discharged_at) as left_at,
        stays.admitted_at,
        stays.discharged_at
    from {{ ref('location_rows') }} as places
    inner join {{ ref('stays') }} as stays on places.hadm_id = stays.hadm_id
    where places.drop_reason is null
    window in_order as (
        partition by places.hadm_id order by places.entered_at, places.left_at nulls last, places.unit nulls last
    )
),

counted as (
    select
        *,
        greatest(entered_at, admitted_at, max(left_at) over earlier_on_unit) as counted_from,
        least(left_at, discharged_at) as counted_to
    from ended
    window earlier_on_unit as (
        partition by hadm_id, unit order by entered_at, left_at nulls last
        rows between unbounded preceding and 1 preceding
    )
)

select
    hadm_id,
    unit,
    is_charted,
    entered_at,
    left_at,
    greatest({{ hours_between('counted_from', 'counted_to') }} / 24, 0) as days
from counted
