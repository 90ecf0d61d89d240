{# What SQL engines spell differently in the note documents. #}

{% macro paragraphs_in_order(text, order) -%}
    {{ adapter.dispatch('paragraphs_in_order', 'hapi')(text, order) }}
{%- endmacro %}

{% macro default__paragraphs_in_order(text, order) -%}
    string_agg({{ text }}, chr(10) || chr(10) order by {{ order }}, {{ text }})
{%- endmacro %}


{% macro replace_matches(text, pattern, replacement) -%}
    {{ adapter.dispatch('replace_matches', 'hapi')(text, pattern, replacement) }}
{%- endmacro %}

{% macro default__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ regex(pattern) }}, '{{ replacement }}', 'g')
{%- endmacro %}
