{# The micro sign and the Greek mu look alike, and both are typed. #}
{% macro unit_key(unit) -%}
    replace(replace(lower(coalesce({{ unit }}, '')), ' ', ''), 'μ', 'µ')
{%- endmacro %}
