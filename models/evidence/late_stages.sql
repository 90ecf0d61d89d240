-- The staging events later than 24 h after admission, on the scale that EHAPI uses at discharge.
select
    hadm_id,
    staged_at,
    case
        when stage = 'deep tissue injury' then 3
        when stage in ('unstageable', 'covered') then 5
        else stage_number
    end as discharge_scale
from {{ ref('staging_events') }}
where staged_at > admitted_at + interval 24 hours
