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


{# A list of every match, in order. #}
{% macro all_matches(text, pattern) -%}
    {{ adapter.dispatch('all_matches', 'hapi')(text, pattern) }}
{%- endmacro %}

{% macro default__all_matches(text, pattern) -%}
    regexp_extract_all({{ text }}, {{ regex(pattern) }})
{%- endmacro %}


{% macro without_matches(text, pattern) -%}
    {{ adapter.dispatch('without_matches', 'hapi')(text, pattern) }}
{%- endmacro %}

{% macro default__without_matches(text, pattern) -%}
    regexp_replace({{ text }}, {{ regex(pattern) }}, '', 'g')
{%- endmacro %}


{# Select-list items that give a row for each item of a list, with a number that rises by one. #}
{% macro numbered_items(items, number_name, item_name) -%}
    {{ adapter.dispatch('numbered_items', 'hapi')(items, number_name, item_name) }}
{%- endmacro %}

{% macro default__numbered_items(items, number_name, item_name) -%}
    generate_subscripts({{ items }}, 1) as {{ number_name }},
    unnest({{ items }}) as {{ item_name }}
{%- endmacro %}


{% macro share_an_item(items, other_items) -%}
    {{ adapter.dispatch('share_an_item', 'hapi')(items, other_items) }}
{%- endmacro %}

{% macro default__share_an_item(items, other_items) -%}
    list_has_any({{ items }}, {{ other_items }})
{%- endmacro %}


{% macro joined(items, separator) -%}
    {{ adapter.dispatch('joined', 'hapi')(items, separator) }}
{%- endmacro %}

{% macro default__joined(items, separator) -%}
    array_to_string({{ items }}, '{{ separator }}')
{%- endmacro %}


{# A select-list item that gives a row for the start of each month that a span touches. #}
{% macro each_month(starts_at, ends_at) -%}
    {{ adapter.dispatch('each_month', 'hapi')(starts_at, ends_at) }}
{%- endmacro %}

{% macro default__each_month(starts_at, ends_at) -%}
    unnest(generate_series(cast(date_trunc('month', {{ starts_at }}) as timestamp), {{ ends_at }}, interval 1 month))
{%- endmacro %}
