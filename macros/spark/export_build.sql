{#
    Writes a finished Spark build as Parquet, for `hapi import`:
        dbt run-operation export_build --target spark --args '{folder: /data/hapi-build}'
    `report_only` leaves out the features, and the notes and observations that they are made of.
#}
{% macro export_build(folder, report_only=false) %}
    {% if target.type != 'spark' %}
        {% do exceptions.raise_compiler_error('export_build is for --target spark. On DuckDB, use `hapi export`.') %}
    {% endif %}
    {% set build_id = finished_build_id() %}
    {# `contents` is emptied first and filled last, so an export that stopped halfway is refused. #}
    {% do write_parquet(folder ~ '/contents', "select '' as relation where false") %}
    {% set contents = [] %}
    {% for node in exported_nodes(report_only) %}
        {% set name = node.config.schema ~ '.' ~ node.alias %}
        {% set descriptions = {} %}
        {% for column in node.columns.values() %}
            {% do descriptions.update({column.name: column.description}) %}
        {% endfor %}
        {% do write_parquet(folder ~ '/' ~ name, 'select * from ' ~ stored(node.config.schema, node.alias)) %}
        {% do contents.append(
            'select ' ~ text_literal(name) ~ ' as relation, count(*) as row_count, '
            ~ text_literal(node.description) ~ ' as description, ' ~ text_literal(tojson(descriptions)) ~ ' as column_descriptions '
            ~ 'from parquet.' ~ backquoted(literal_path(folder ~ '/' ~ name))
        ) %}
    {% endfor %}
    {% if finished_build_id() != build_id %}
        {% do exceptions.raise_compiler_error('Another build ran during the export. Export again.') %}
    {% endif %}
    {% do write_parquet(folder ~ '/contents', contents | join(' union all ')) %}
    {% do log('Wrote ' ~ contents | length ~ ' tables to ' ~ folder ~ '. They hold ids and note text.', info=true) %}
{% endmacro %}

{% macro finished_build_id() %}
    {% if last_built_source() != source_name() or pending_steps() %}
        {% do exceptions.raise_compiler_error(
            'The schemas ' ~ target.schema ~ '_* hold no finished ' ~ source_name() ~ ' build. '
            ~ 'Set HAPI_SOURCE and HAPI_SPARK_SCHEMA as for the build, or run `dbt build --target spark`.'
        ) %}
    {% endif %}
    {{ return(run_query('select build_id from ' ~ build_record('latest_build'))[0][0]) }}
{% endmacro %}

{% macro exported_nodes(report_only) %}
    {% set schemas = ['seeds', 'evidence', 'labels', 'comparison', 'quality'] + ([] if report_only else ['features']) %}
    {% set of_core = ['stays', 'unit_stays', 'source_coverage'] + ([] if report_only else ['notes', 'observations']) %}
    {% set workings = ['picked_notes', 'picked_note_rows', 'note_words', 'nearby_words', 'replayed_stays'] %}
    {% set nodes = [] %}
    {% for node in graph.nodes.values() if node.resource_type in ('model', 'seed') and node.config.materialized != 'table_function' %}
        {% if (node.config.schema in schemas and node.alias not in workings) or node.alias in of_core %}
            {% do nodes.append(node) %}
        {% endif %}
    {% endfor %}
    {{ return(nodes) }}
{% endmacro %}

{% macro write_parquet(folder, query) %}
    {% call statement('write_parquet') %}
        insert overwrite directory {{ text_literal(folder) }} using parquet {{ query }}
    {% endcall %}
{% endmacro %}
