{# Plumbing of the risk features. #}

{# A model without the database's name, which changes with the file's. Table functions need it. #}
{% macro local_ref(name) -%}
    {{ ref(name).include(database=false) }}
{%- endmacro %}

{# Aggregates over known_observations: an observation's latest value, and its first. #}
{% macro latest(name) -%}
    max_by(value_number, recency) filter (where name = '{{ name }}')
{%- endmacro %}

{% macro earliest(name) -%}
    min_by(value_number, recency) filter (where name = '{{ name }}')
{%- endmacro %}

{# Null where a weight and a height cannot both be right, as when inches were charted as centimetres. #}
{% macro body_mass_index(kilograms, centimetres) -%}
    case
        when {{ kilograms }} / power({{ centimetres }} / 100, 2) between 8 and 120
            then round({{ kilograms }} / power({{ centimetres }} / 100, 2), 4)
    end
{%- endmacro %}

{# The query of a score's view: its function, one second after each charting of the observations became known. #}
{% macro after_each_charting(function, observations) -%}
with chartings as (
    select hadm_id, max(known_at) + interval 1 second as predict_at
    from {{ ref('observations') }}
    where {{ observations }}
    group by hadm_id, observed_at
)

select scores.* from {{ adapter.dispatch('function_at', 'hapi')(function, 'chartings') }} as scores
{%- endmacro %}

{% macro default__function_at(function, times) -%}
    {{ local_ref(function) }}('{{ times }}')
{%- endmacro %}


{# A select-list item that gives a row for `first` and for each 24 hours after it, up to and including `last`. #}
{% macro every_day(first, last) -%}
    {{ adapter.dispatch('every_day', 'hapi')(first, last) }}
{%- endmacro %}

{% macro default__every_day(first, last) -%}
    unnest(generate_series({{ first }}, {{ last }}, interval 24 hours))
{%- endmacro %}
