{{ config(materialized='table_function', parameters=['times']) }}

-- Each vital sign, lab result and assessment every 12 hours over the 5 days before a time: a row for each variable
-- that was charted. `hours_24` is the latest value that was known 24 hours before. A value stands until the next
-- one, but not beyond its stay.

{% set points = range(0, 121, 12) %}

with variables as (
    select name from {{ local_ref('observation_names') }}
    where is_in_series
),

sampled as (
    select
        {% for hours in points %}
            max_by(value_number, case when hours_known > {{ hours }} then recency end)
                as hours_{{ hours }},
        {% endfor %}
        hadm_id,
        predict_at,
        name
    from {{ local_ref('known_observations') }}(times)
    where name in (select variables.name from variables)
    group by hadm_id, predict_at, name
),

-- From weight and height where both are known, and otherwise as charted.
body_mass as (
    select
        {% for hours in points %}
            {% set value_of = 'max(hours_' ~ hours ~ ") filter (where name = '%s')" %}
            coalesce(
                {{ body_mass_index(value_of % 'weight', value_of % 'height') }}, {{ value_of % 'bmi' }}
            ) as hours_{{ hours }},
        {% endfor %}
        hadm_id,
        predict_at,
        'bmi' as name
    from sampled
    where name in ('weight', 'height', 'bmi')
    group by hadm_id, predict_at
),

series as (
    select * from sampled
    where name <> 'bmi'
    union all
    select * from body_mass
)

select
    hadm_id,
    predict_at,
    name,
    hours_{{ points | join(', hours_') }}
from series
