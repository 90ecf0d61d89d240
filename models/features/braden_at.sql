{{ config(materialized='table_function', parameters=['times']) }}

-- The Braden scale as it stood at a time: the latest known value of each of its six parts, and the total from 6 to 23.
-- 12 or less is high risk.
--
-- The total is the sum of the parts if all six are known, unless a total was charted at or after the latest of them.
-- Otherwise it is the latest charted total, or null.

with charted as (
    select
        hadm_id,
        predict_at,
        {{ latest('braden_sensory') }} as sensory,
        {{ latest('braden_moisture') }} as moisture,
        {{ latest('braden_activity') }} as activity,
        {{ latest('braden_mobility') }} as mobility,
        {{ latest('braden_nutrition') }} as nutrition,
        {{ latest('braden_friction') }} as friction,
        {{ latest('braden_total') }} as charted_total,
        max(observed_at) filter (where name = 'braden_total') = max(observed_at) as is_total_latest
    from {{ local_ref('known_observations') }}(times)
    where name like 'braden%'
    group by hadm_id, predict_at
),

totalled as (
    select
        *,
        case
            when is_total_latest then charted_total
            else coalesce(sensory + moisture + activity + mobility + nutrition + friction, charted_total)
        end as braden_total
    from charted
)

select
    hadm_id,
    predict_at,
    sensory,
    moisture,
    activity,
    mobility,
    nutrition,
    friction,
    braden_total,
    braden_total <= 12 as is_high_risk
from totalled
