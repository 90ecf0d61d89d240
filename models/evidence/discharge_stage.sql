-- The stage at discharge, as EHAPI reads it: the stay's last staging event, if that is after 24 h.
-- Deep tissue injury counts as 3; unstageable and covered count as 5 (see late_stages).
-- It is empty if nothing was staged after 24 h, or the patient is still in hospital.

-- Of several wounds charted at one time, the highest counts.
with latest_first as (
    select
        *,
        row_number() over (partition by hadm_id order by staged_at desc, discharge_scale desc) as place
    from {{ ref('late_stages') }}
)

select
    stays.hadm_id,
    latest.discharge_scale as discharge_stage,
    latest.staged_at
from {{ ref('stays') }} as stays
left join latest_first as latest
    on stays.hadm_id = latest.hadm_id and latest.place = 1 and stays.discharged_at is not null
