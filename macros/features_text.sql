{# An aggregate that joins notes into one document. #}
{% macro paragraphs_in_order(text, order) -%}
    {{ joined_in_order(text, 'chr(10) || chr(10)', order ~ ', ' ~ text) }}
{%- endmacro %}
