-- The early warning's outcome: one row for each charted day before a stay's first injury.
--
-- An injury is a new or worsened wound of stage 2 or more, a deep tissue injury or an unstageable wound, at the time
-- it is first charted so (evidence/wounds.sql). What follows does not matter: it may heal, and the patient may die.
--
-- The first prediction is at the end of the baseline window, 24 h after admission or after a later first ICU
-- arrival, and there is another every 24 h while the patient is in a charted unit. On MIMIC those are the ICUs; a
-- hospital's extract is taken to chart every unit. Follow-up lasts 72 h, whose end counts. Death, discharge or
-- leaving the charted units ends it sooner, and the day is then a control.
--
-- Left out: patients under 15, and stays that have not ended, whose last days have no outcome yet.

with injuries as (
    select
        hadm_id,
        min(first_harm_at) as onset_at
    from {{ ref('wounds') }}
    group by hadm_id
),

days as (
    select
        stays.subject_id,
        stays.hadm_id,
        stays.discharged_at,
        windows.window_ends_at,
        {{ every_day('windows.window_ends_at', 'stays.discharged_at') }} as predict_at
    from {{ ref('stays') }} as stays
    inner join {{ ref('baseline_windows') }} as windows on stays.hadm_id = windows.hadm_id
    where stays.age >= 15 and stays.discharged_at > windows.window_ends_at
),

charted_days as (
    select
        days.subject_id,
        days.hadm_id,
        days.predict_at,
        days.predict_at = days.window_ends_at as is_first_day,
        least(days.predict_at + interval 72 hours, days.discharged_at, max(units.left_at)) as follow_up_ends_at
    from days
    cross join {{ ref('source_coverage') }} as coverage
    left join {{ ref('unit_stays') }} as units
        on
            coverage.charts_only_icu
            and days.hadm_id = units.hadm_id
            and days.predict_at >= units.entered_at
            and days.predict_at < coalesce(units.left_at, days.discharged_at)
    where
        coverage.has_chart
        and days.predict_at < days.discharged_at
        and (units.hadm_id is not null or not coverage.charts_only_icu)
    group by days.subject_id, days.hadm_id, days.predict_at, days.window_ends_at, days.discharged_at
)

select
    days.subject_id,
    days.hadm_id,
    days.predict_at,
    days.is_first_day,
    days.follow_up_ends_at,
    injuries.onset_at,
    case when injuries.onset_at <= days.follow_up_ends_at then 1 else 0 end as label,
    case when injuries.onset_at is not null then 1 else 0 end as stay_label
from charted_days as days
left join injuries on days.hadm_id = injuries.hadm_id
where injuries.onset_at is null or days.predict_at < injuries.onset_at
