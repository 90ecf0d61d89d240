{{ config(materialized='table_function', parameters=['times']) }}

-- The observations of a stay that had been stored strictly before a time. The other features read them from here.
-- `times` names a table of hadm_id and predict_at:  select * from features.known_observations('my_times')
--
-- `recency` puts an observation's values in order: by when they were observed, and at one time the highest last.

with wanted as (
    select distinct
        hadm_id,
        predict_at
    from query_table(times)
)

select
    wanted.hadm_id,
    wanted.predict_at,
    observations.name,
    observations.observed_at,
    {{ hours_between('observations.known_at', 'wanted.predict_at') }} as hours_known,
    round(observations.value_number, 4) as value_number,
    {{ nearest_integer('observations.value_number * 10000') }} - 1000000000 * {{ nearest_integer(
        '3600 * ' ~ hours_between('observations.observed_at', 'wanted.predict_at')
    ) }} as recency
from wanted
inner join {{ local_ref('observations') }} as observations
    on wanted.hadm_id = observations.hadm_id and wanted.predict_at > observations.known_at
