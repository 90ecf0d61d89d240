{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ schema_named(custom_schema_name) if custom_schema_name else target.schema }}
{%- endmacro %}

{# Schemas carry the folder names. A Spark warehouse is shared with others, so there they have a prefix. #}
{% macro schema_named(folder) %}
    {% if target.type != 'spark' %}
        {{ return(folder) }}
    {% endif %}
    {% if not modules.re.match('[a-z][a-z0-9_]*\\Z', target.schema) %}
        {% do exceptions.raise_compiler_error('HAPI_SPARK_SCHEMA may hold only a to z, digits and _, and starts with a letter.') %}
    {% endif %}
    {{ return(target.schema ~ '_' ~ folder) }}
{% endmacro %}
