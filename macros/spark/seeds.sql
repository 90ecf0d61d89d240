{# dbt-spark's session method would load an empty cell as 'None', break at an apostrophe and drop backslashes. #}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% set types = model['config'].get('column_types', {}) %}
    {% set sql %}
        insert into {{ this }}
        select /*+ coalesce(1) */
            {%- for name in agate_table.column_names %}
            {%- set cell, type = 'col' ~ loop.index, types.get(name, 'string') %}
            case when {{ cell }} is not null then coalesce(
                {{ try_read(cell, type) if type in ('bigint', 'integer', 'double') else 'try_cast(' ~ cell ~ ' as ' ~ type ~ ')' }},
                raise_error(concat({{ text_literal(model['original_file_path'] ~ ', column ' ~ name ~ ': ') }}, {{ cell }}, ' is no {{ type }}.'))
            ) end{{ ',' if not loop.last }}
            {%- endfor %}
        from values
            {%- for row in agate_table.rows %}
            ({% for cell in row %}{{ 'null' if cell is none else spark__text_literal(cell | string) }}{{ ', ' if not loop.last }}{% endfor %})
            {{- ',' if not loop.last }}
            {%- endfor %}
    {% endset %}
    {% if agate_table.rows %}
        {% do adapter.add_query(sql, abridge_sql_log=true) %}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}
