{# dbt-spark stores the descriptions of a table's columns only in Delta, Hudi and Iceberg. #}
{% macro spark__alter_column_comment(relation, column_dict) %}
    {% for name, column in column_dict.items() %}
        {% call statement('alter_column_comment') %}
            alter table {{ relation }} alter column {{ adapter.quote(name) }} comment {{ text_literal(column.description) }}
        {% endcall %}
    {% endfor %}
{% endmacro %}
