{{ config(materialized='table_function', parameters=['times']) }}

-- Who a patient is at a time, and how they are being treated. One row for each time.
--
-- Surgery hours are those planned on admission, or 0. MIMIC has no plan: there they are the hours from leaving for
-- the operating room to coming back, for the trips of at most 24 hours whose two ends were both known.
-- A treatment is 1 if it was charted in the last 24 hours. The worst stage is on EHAPI's scale, and 0 if none.

{% set drugs = ['vasopressor', 'sedative', 'paralytic', 'steroid'] %}

with wanted as (
    select distinct
        hadm_id,
        predict_at
    from query_table(times)
),

known as (
    select * from {{ local_ref('known_observations') }}(times)
    where
        name in ('ventilator_mode', 'surgery_start', 'surgery_end')
        or name in ('{{ drugs | join("', '") }}')
),

treatments as (
    select
        hadm_id,
        predict_at,
        {% for drug in drugs %}
            max(value_number) filter (where name = '{{ drug }}') as {{ drug }},
        {% endfor %}
        max(1) filter (where name = 'ventilator_mode' and value_number <> 1) as ventilator  -- 1 is "not ventilated"
    from known
    where observed_at >= predict_at - interval 24 hours
    group by hadm_id, predict_at
),

trips as (
    select
        *,
        lag(name) over in_order as previous_name,
        {{ hours_between('lag(observed_at) over in_order', 'observed_at') }} as hours
    from known
    where name in ('surgery_start', 'surgery_end') and value_number = 1
    window in_order as (partition by hadm_id, predict_at order by observed_at, name)
),

surgery as (
    select
        hadm_id,
        predict_at,
        round(sum(hours), 4) as hours
    from trips
    where name = 'surgery_end' and previous_name = 'surgery_start' and hours <= 24
    group by hadm_id, predict_at
),

skin as (
    select
        wanted.hadm_id,
        wanted.predict_at,
        max(case
            when events.stage = 'deep tissue injury' then 3
            when events.stage = 'unstageable' then 5
            else events.stage_number
        end) as worst_stage
    from wanted
    inner join {{ local_ref('staging_events') }} as events
        on wanted.hadm_id = events.hadm_id and wanted.predict_at > events.known_at
    group by wanted.hadm_id, wanted.predict_at
)

select
    wanted.hadm_id,
    wanted.predict_at,
    stays.age,
    case stays.sex when 'M' then 1 when 'F' then 0 end as male,
    {{ hours_between('stays.admitted_at', 'wanted.predict_at') }} / 24 as days_in_hospital,
    coalesce(stays.planned_surgery_hours, case when coverage.uses_proxies then surgery.hours end, 0) as surgery_hours,
    {% for treatment in drugs + ['ventilator'] %}
        coalesce(treatments.{{ treatment }}, 0) as {{ treatment }},
    {% endfor %}
    coalesce(skin.worst_stage, 0) as worst_stage
from wanted
inner join {{ local_ref('stays') }} as stays on wanted.hadm_id = stays.hadm_id
cross join {{ local_ref('source_coverage') }} as coverage
left join treatments on wanted.hadm_id = treatments.hadm_id and wanted.predict_at = treatments.predict_at
left join surgery on wanted.hadm_id = surgery.hadm_id and wanted.predict_at = surgery.predict_at
left join skin on wanted.hadm_id = skin.hadm_id and wanted.predict_at = skin.predict_at
