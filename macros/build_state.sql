{#
    The build's own records, in the staging schema: the latest build, the files that were read, and the
    steps still pending. A step is pending from when it or anything upstream starts until it succeeds, so
    a failed, killed or partial build can never pass for a finished one.
#}

{# `hapi import` only adds the table functions to a build that has records of its own. #}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ('build', 'run', 'seed', 'test', 'retry') and not var('importing', false)) }}
{% endmacro %}

{% macro source_name() %}
    {% set name = env_var('HAPI_SOURCE', '') %}
    {{ return(name if name in ('mimic_iv', 'hospital') else 'mimic_iii') }}
{% endmacro %}

{# For hooks, which cannot ref(), and for the records, which are not models. #}
{% macro stored(schema, name) %}
    {{ return(api.Relation.create(database=target.get('database'), schema=schema_named(schema), identifier=name)) }}
{% endmacro %}

{% macro build_record(name) %}
    {{ return(stored('staging', name)) }}
{% endmacro %}

{% macro start_build() %}
    {% if is_building() %}
        {% do check_source_tables() %}
        {% set is_fresh = last_built_source() != source_name() %}
        {% if is_fresh %}
            {% do start_afresh() %}
        {% else %}
            {% do refuse_to_mix_files() %}
        {% endif %}
        {% set pending = with_dependent_models(all_models() if is_fresh else []) %}
        {% set seeds = graph.nodes.values() | selectattr('resource_type', 'eq', 'seed') | selectattr('unique_id', 'in', pending) %}
        {% do adapter.dispatch('record_start', 'hapi')(pending, seeds | list) %}
        {# Tests alone change no table, so they leave the build its identity. #}
        {% if flags.WHICH != 'test' %}
            {% call statement('latest_build') %}
                create or replace {{ 'view' if target.type == 'spark' else 'table' }} {{ build_record('latest_build') }} as
                select
                    '{{ invocation_id }}' as build_id,
                    '{{ source_name() }}' as source,
                    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S") }}' as started_at
            {% endcall %}
        {% endif %}
        {% if 'model.hapi.build_info' in pending %}
            {% call statement('stand_in') %}{{ stand_in_for_build_info() }}{% endcall %}
        {% endif %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}

{% macro default__record_start(pending, seeds) %}
    {% call statement('record_start') %}
        insert into {{ build_record('pending_steps') }} select unnest({{ pending }}::text[]);
        {% for seed in seeds %}
            insert or replace into {{ build_record('seeds_loaded') }}
            values ('{{ seed.name }}', '{{ seed.checksum.checksum }}');
        {% endfor %}
    {% endcall %}
{% endmacro %}

{% macro last_built_source() %}
    {% set record = build_record('latest_build') %}
    {# Spark logs a long error when it is asked for the columns of what is not there. #}
    {% set is_recorded = load_relation(record) if target.type == 'spark' else adapter.get_columns_in_relation(record) %}
    {{ return(run_query('select source from ' ~ record)[0][0] if is_recorded else none) }}
{% endmacro %}

{# Drops every model that any source could have left, and starts the records. #}
{% macro start_afresh() %}
    {% if flags.WHICH in ('run', 'test') %}
        {% do exceptions.raise_compiler_error('This database has no ' ~ source_name() ~ ' build yet. Run `dbt build`.') %}
    {% endif %}
    {% if last_built_source() is not none and (flags.SELECT or flags.WHICH != 'build') %}
        {% do exceptions.raise_compiler_error(
            'This database was built from ' ~ last_built_source() ~ ', and HAPI_SOURCE is ' ~ source_name()
            ~ '. Set HAPI_SOURCE to match, or run a whole `dbt build` to replace it.'
        ) %}
    {% endif %}
    {% if last_built_source() is not none %}
        {% set stored_nodes = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed']) %}
        {% for schema in stored_nodes | map(attribute='config.schema') | unique %}
            {% do adapter.drop_schema(stored(schema, none)) %}
            {% do adapter.create_schema(stored(schema, none)) %}
        {% endfor %}
    {% endif %}
    {% do adapter.dispatch('start_records', 'hapi')() %}
{% endmacro %}

{% macro default__start_records() %}
    {% call statement('start_records') %}
        create schema if not exists {{ stored('staging', none) }};
        create schema if not exists {{ stored('quality', none) }};
        create or replace table {{ build_record('pending_steps') }} (step text);
        create or replace table {{ build_record('seeds_loaded') }} (seed text primary key, checksum text);
        create or replace table {{ build_record('files_read') }} (
            table_name text, file_name text, rows_read bigint, blank_rows bigint, identity text
        );
    {% endcall %}
{% endmacro %}

{# A run that reads only some files may do so only if the others are still the ones that were read. #}
{% macro refuse_to_mix_files() %}
    {% set read_now = tables_read_now() %}
    {% if read_now %}
        {% for file in adapter.dispatch('changed_files', 'hapi')(read_now) %}
            {% do exceptions.raise_compiler_error(
                'This run reads only some files, and would mix them with ' ~ file.table_name ~ ' from another folder or an '
                ~ 'earlier file (' ~ file.identity ~ '). Set HAPI_DATA as it was, or run a whole `dbt build`.'
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{% macro tables_read_now() %}
    {% set tables = [] %}
    {% for step in selected_resources if step in graph.nodes %}
        {% do tables.extend(graph.nodes[step].sources | default([]) | map('last')) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{% macro default__changed_files(read_now) %}
    {{ return(run_query(
        'select table_name, identity from ' ~ build_record('files_read')
        ~ ' where not list_contains(' ~ read_now ~ ', table_name) and identity <> file_identity(table_name)'
        ~ ' order by file_name is null, table_name limit 1'
    )) }}
{% endmacro %}

{# Answers in the place of quality.build_info until the build gets that far. #}
{% macro stand_in_for_build_info() %}
    {% set view = stored('quality', 'build_info').incorporate(type='view') %}
    {% do adapter.cache_added(view) %}
    create or replace view {{ view }} as
    select
        source,
        null::boolean as is_synthetic,
        false as is_finished,
        null::string as table_name,
        null::string as file_name,
        null::bigint as rows_read,
        null::bigint as rows_dropped,
        null::bigint as rows_kept,
        build_id,
        started_at,
        null::string as seeds_hash,
        null::string as enrichment
    from {{ build_record('latest_build') }}
{% endmacro %}

{% macro record_file_read() %}
    {% if model.sources %}
        {{ adapter.dispatch('record_file_read', 'hapi')() }}
    {% endif %}
{% endmacro %}

{% macro default__record_file_read() %}
    delete from {{ build_record('files_read') }} where table_name in (select table_name from temp.file_read);
    insert into {{ build_record('files_read') }} select * from temp.file_read
{% endmacro %}

{% macro finish_build(results) %}
    {% if is_building() %}
        {% set succeeded = [] if flags.EMPTY else results | selectattr('status', 'in', ['success', 'pass', 'warn']) %}
        {% do adapter.dispatch('record_finish', 'hapi')(succeeded | map(attribute='node.unique_id') | list) %}
        {% do adapter.commit() %}
        {% do print_build_summary() %}
    {% endif %}
{% endmacro %}

{% macro default__record_finish(succeeded) %}
    {% call statement('record_finish') %}
        delete from {{ build_record('pending_steps') }}
        where list_contains({{ succeeded }}::text[], step) or not list_contains({{ graph.nodes.keys() | list }}::text[], step)
    {% endcall %}
{% endmacro %}

{% macro all_models() %}
    {{ return(graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | map(attribute='unique_id') | list) }}
{% endmacro %}

{# The given steps, those selected for this run, and every model that depends on any of them. #}
{% macro with_dependent_models(steps) %}
    {% set found = steps + selected_resources | list %}
    {% set models = all_models() %}
    {# The loop also visits the steps that it appends. #}
    {% for step in found %}
        {% for model_id in models if model_id not in found and step in graph.nodes[model_id].depends_on.nodes %}
            {% do found.append(model_id) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
