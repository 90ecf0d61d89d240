-- The stage at admission, as EHAPI reads it: the earliest stage charted within 24 h, or 0 if there is none.
-- "Within 24 h" includes 24 h exactly, and any time before admission.
-- Deep tissue injury counts as 4. Unstageable and covered wounds are passed over.
with early_stages as (
    select
        hadm_id,
        staged_at,
        case when stage = 'deep tissue injury' then 4 else stage_number end as admission_scale
    from {{ ref('staging_events') }}
    where staged_at <= admitted_at + interval 24 hours and stage not in ('unstageable', 'covered')
),

-- Of several wounds charted at one time, the highest counts.
earliest_first as (
    select
        *,
        row_number() over (partition by hadm_id order by staged_at asc, admission_scale desc) as place
    from early_stages
)

select
    stays.hadm_id,
    coalesce(earliest.admission_scale, 0) as admission_stage,
    earliest.staged_at
from {{ ref('stays') }} as stays
left join earliest_first as earliest on stays.hadm_id = earliest.hadm_id and earliest.place = 1
