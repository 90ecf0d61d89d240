{# What SQL engines spell differently. From core/ on, models use these or SQL that DuckDB and Spark share. #}

{% macro regex(pattern) -%}
    {{ adapter.dispatch('regex', 'hapi')(pattern) }}
{%- endmacro %}

{% macro default__regex(pattern) -%}
    '{{ pattern | replace("'", "''") }}'
{%- endmacro %}


{% macro matches(text, pattern) -%}
    {{ adapter.dispatch('matches', 'hapi')(text, pattern) }}
{%- endmacro %}

{% macro default__matches(text, pattern) -%}
    regexp_matches({{ text }}, {{ regex(pattern) }})
{%- endmacro %}


{# Select-list items that give a row for each match, in order, and one more (`matched` is null) for the rest. #}
{% macro split_at_matches(text, pattern) -%}
    {{ adapter.dispatch('split_at_matches', 'hapi')(text, pattern) }}
{%- endmacro %}

{% macro default__split_at_matches(text, pattern) -%}
    generate_subscripts(regexp_split_to_array({{ text }}, {{ regex(pattern) }}), 1) as match_number,
    unnest(regexp_split_to_array({{ text }}, {{ regex(pattern) }})) as text_since_last_match,
    unnest(regexp_extract_all({{ text }}, {{ regex(pattern) }})) as matched
{%- endmacro %}


{% macro on_one_line(text) -%}
    {{ adapter.dispatch('on_one_line', 'hapi')(text) }}
{%- endmacro %}

{% macro default__on_one_line(text) -%}
    trim(regexp_replace({{ text }}, '[\s\pZ]+', ' ', 'g'))
{%- endmacro %}


{# Elapsed hours, with their fraction: date_diff would count the hour marks that were passed. #}
{% macro hours_between(earlier, later) -%}
    {{ adapter.dispatch('hours_between', 'hapi')(earlier, later) }}
{%- endmacro %}

{% macro default__hours_between(earlier, later) -%}
    (epoch({{ later }}) - epoch({{ earlier }})) / 3600
{%- endmacro %}
