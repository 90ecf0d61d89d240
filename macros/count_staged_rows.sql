{% macro count_staged_rows(tables) -%}
    {%- for table in tables %}
select '{{ table }}' as table_name, count(*) as rows_staged from {{ ref('stg_' ~ {'noteevents': 'notes', 'icustays': 'unit_stays'}.get(table, table)) }}
        {{- '\nunion all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
