{{ config(materialized='table_function', parameters=['times']) }}

-- The Nursing Needs Score for general wards, as used in Japan in 2012 (Nakamura and colleagues, 2015).
-- Two rows for each time: the `admission` score takes each item's first known value, and the `latest` its last.
--
-- Part A, 0 to 10, is monitoring and treatment: 1 point an item, and 2 for specialised treatment. Wound treatment
-- includes ulcer care, so part A can give the label away.
-- Part B, 0 to 12, is the help that a patient needs: 0 or 1 for sitting up and oral care, and 0 to 2 for the rest.
-- A total is null unless all of its items are known.
--
-- MIMIC has no such score. There `is_proxy` is true, four items of part B have an unvalidated stand-in, total_b is
-- their sum (0 to 7), and all else is null. seeds/observation_words.csv has the numbers of the categories.

{% set part_a = [
    'wound_treatment', 'blood_pressure', 'urine_measurement', 'respiratory_care', 'iv_lines', 'ecg_monitor',
    'syringe_pump', 'transfusion', 'specialised_treatment',
] %}
{% set part_b = ['turning_over', 'sitting_up', 'staying_seated', 'transfer', 'oral_care', 'eating', 'dressing'] %}
{% set stand_ins = ['turning', 'activity', 'assistance', 'diet', 'braden_mobility', 'braden_activity'] %}

with ends as (
    select
        hadm_id,
        predict_at,
        name,
        min_by(value_number, recency) as first_points,
        max_by(value_number, recency) as latest_points
    from {{ local_ref('known_observations') }}(times)
    where
        name like 'needs%'
        or name in ('{{ stand_ins | join("', '") }}')
    group by hadm_id, predict_at, name
),

assessed as (
    select
        ends.hadm_id,
        ends.predict_at,
        ends.name,
        kinds.assessment,
        coverage.uses_proxies as is_proxy,
        case kinds.assessment when 'admission' then ends.first_points else ends.latest_points end as points
    from ends
    cross join (values ('admission'), ('latest')) as kinds (assessment)
    cross join {{ local_ref('source_coverage') }} as coverage
),

charted as (
    select
        hadm_id,
        predict_at,
        assessment,
        {% for item in part_a + part_b %}
            max(points) filter (where name = 'needs_{{ item }}') as {{ item }},
        {% endfor %}
        {% for item in stand_ins %}
            max(points) filter (where name = '{{ item }}') as {{ item }},
        {% endfor %}
        is_proxy
    from assessed
    group by hadm_id, predict_at, assessment, is_proxy
),

items as (
    select
        hadm_id,
        predict_at,
        assessment,
        is_proxy,
        {{ part_a | join(', ') }},
        case
            when not is_proxy then turning_over
            when turning = 1 or braden_mobility = 4 then 0  -- turns alone, or moves freely
            when braden_mobility in (2, 3) then 1
            when braden_mobility = 1 then 2  -- completely immobile
        end as turning_over,
        case
            when not is_proxy then sitting_up
            when activity in (2, 3) or braden_activity > 1 then 0  -- sits up or walks
            when activity = 1 or braden_activity = 1 then 1  -- stays in bed
        end as sitting_up,
        staying_seated,
        case
            when not is_proxy then transfer
            when assistance = 1 then 0  -- independent
            when assistance = 2 then 1  -- one helper
            when assistance = 3 or braden_activity = 1 then 2  -- two helpers, a lift, or bedfast
            when braden_activity = 2 then 1  -- chairfast
            when braden_activity > 2 then 0  -- walks
        end as transfer,
        oral_care,
        case
            when not is_proxy then eating
            when diet in (2, 3) then 2  -- fed by tube or vein
            when diet in (1, 4, 5) then 0  -- fasting, or eats: help with meals is not charted
        end as eating,
        dressing
    from charted
),

totals as (
    select
        *,
        {{ part_a | join(' + ') }} as total_a,
        case
            when is_proxy then turning_over + sitting_up + transfer + eating
            else turning_over + sitting_up + staying_seated + transfer + oral_care + eating + dressing
        end as total_b
    from items
)

select
    *,
    total_a + total_b as total_ab
from totals
