{# What SQL engines spell differently. Models use these or SQL that DuckDB and Spark share. spark/ has Spark's side. #}

{% macro text_literal(text) -%}
    {{ adapter.dispatch('text_literal', 'hapi')(text) }}
{%- endmacro %}

{% macro default__text_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{# Patterns are written for RE2, and so that a repeated group never has to give back what it has matched. #}
{% macro regex(pattern) -%}
    {{ adapter.dispatch('regex', 'hapi')(pattern) }}
{%- endmacro %}

{% macro default__regex(pattern) -%}
    {{ default__text_literal(pattern) }}
{%- endmacro %}


{% macro matches(text, pattern) -%}
    {{ adapter.dispatch('matches', 'hapi')(text, pattern) }}
{%- endmacro %}

{% macro default__matches(text, pattern) -%}
    regexp_matches({{ text }}, {{ regex(pattern) }})
{%- endmacro %}


{% macro matches_whole(text, pattern) -%}
    {{ adapter.dispatch('matches_whole', 'hapi')(text, pattern) }}
{%- endmacro %}

{% macro default__matches_whole(text, pattern) -%}
    regexp_full_match({{ text }}, {{ regex(pattern) }})
{%- endmacro %}


{# In the replacement, \1 is the first group. #}
{% macro replace_matches(text, pattern, replacement) -%}
    {{ adapter.dispatch('replace_matches', 'hapi')(text, pattern, replacement) }}
{%- endmacro %}

{% macro default__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ regex(pattern) }}, '{{ replacement }}', 'g')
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
    trim({{ replace_matches(text, '[\\s\\pZ]+', ' ') }})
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
    {{ replace_matches(text, pattern, '') }}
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


{# An aggregate. The separator is SQL. #}
{% macro joined_in_order(text, separator, order) -%}
    {{ adapter.dispatch('joined_in_order', 'hapi')(text, separator, order) }}
{%- endmacro %}

{% macro default__joined_in_order(text, separator, order) -%}
    string_agg({{ text }}, {{ separator }} order by {{ order }})
{%- endmacro %}


{# A key for each row, which sorts as the rows do. Its type depends on the engine. #}
{% macro row_key(group, order) -%}
    {{ adapter.dispatch('row_key', 'hapi')(group, order) }}
{%- endmacro %}

{% macro default__row_key(group, order) -%}
    row_number() over (order by {{ group }}, {{ order }})
{%- endmacro %}


{# Text as a bigint, integer, double or timestamp, or null if it is none. #}
{% macro try_read(text, type) -%}
    {{ adapter.dispatch('try_read', 'hapi')(text, type) }}
{%- endmacro %}

{% macro default__try_read(text, type) -%}
    try_cast({{ text }} as {{ type }})
{%- endmacro %}


{% macro nearest_integer(number) -%}
    {{ adapter.dispatch('nearest_integer', 'hapi')(number) }}
{%- endmacro %}

{% macro default__nearest_integer(number) -%}
    cast({{ number }} as bigint)
{%- endmacro %}


{# An aggregate: the items of the rows that meet the condition, or null if none does. #}
{% macro list_of(item, condition) -%}
    {{ adapter.dispatch('list_of', 'hapi')(item, condition) }}
{%- endmacro %}

{% macro default__list_of(item, condition) -%}
    array_agg({{ item }}) filter (where {{ condition }})
{%- endmacro %}
