{#
    A function in Spark cannot take a table's name. So each table function is a view there, of the times that
    the user puts in features.prediction_times, and a model that brings its own times gets the function's SQL.
#}

{% materialization table_function, adapter='spark' %}
    {% set view = this.incorporate(type='view') %}
    {% set parameter = config.get('parameters')[0] %}
    {% call statement('main') %}
        create or replace view {{ view }} as
        {{ sql | replace('query_table(' ~ parameter ~ ')', prediction_times() | string) | replace('(' ~ parameter ~ ')', '') }}
    {% endcall %}
    {{ return({'relations': [view]}) }}
{% endmaterialization %}

{% macro prediction_times() %}
    {{ return(stored('features', 'prediction_times')) }}
{% endmacro %}

{% macro create_prediction_times() %}
    {% do adapter.create_schema(stored('features', none)) %}
    {% call statement('prediction_times') %}
        create table if not exists {{ prediction_times() }} (
            hadm_id {{ 'string' if source_name() == 'hospital' else 'bigint' }}, predict_at timestamp_ntz
        )
    {% endcall %}
{% endmacro %}

{% macro spark__function_at(function, times) -%}
    {%- set view = ref(function) -%}
    {{ function_sql(view, times) if execute and (is_building() or load_relation(view)) else view }}
{%- endmacro %}

{# The SQL of a function's view, and of the functions that it calls, reading other times. #}
{% macro function_sql(view, times) %}
    {% set described = run_query('describe extended ' ~ view ~ ' as json')[0][0] %}
    {% set sql = namespace(text=fromjson(described).view_text | replace(prediction_times() | string, times)) %}
    {% set node = graph.nodes['model.hapi.' ~ view.identifier] %}
    {% for parent in graph.nodes.values() if parent.unique_id in node.depends_on.nodes and parent.config.materialized == 'table_function' %}
        {% set called = stored('features', parent.alias) %}
        {% set sql.text = sql.text | replace(called | string, function_sql(called, times)) %}
    {% endfor %}
    {{ return('(\n' ~ sql.text ~ '\n)') }}
{% endmacro %}
