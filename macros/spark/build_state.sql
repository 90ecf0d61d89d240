{#
    The build's records (see ../build_state.sql) as views of constants. A Parquet table has no transactions:
    a kill while it was rewritten could leave no step pending, and two staging models could not both add a row.
#}

{% macro write_record(name, columns, rows) %}
    {% call statement('write_record') %}
        {{ 'alter' if load_relation(build_record(name)) else 'create or replace' }} view {{ build_record(name) }} as
        select
            {%- for column, type in columns.items() %}
            cast(col{{ loop.index }} as {{ type }}) as {{ column }}{{ ',' if not loop.last }}
            {%- endfor %}
        from values
            {%- for row in rows or [[none] * columns | length] %}
            ({% for cell in row %}{{ 'null' if cell is none else text_literal(cell | string) }}{{ ', ' if not loop.last }}{% endfor %})
            {{- ',' if not loop.last }}
            {%- endfor %}
        where {{ rows | length > 0 }}
    {% endcall %}
{% endmacro %}

{% macro write_pending(steps) %}
    {% do write_record('pending_steps', {'step': 'string'}, steps | unique | batch(1) | list) %}
{% endmacro %}

{% macro pending_steps() %}
    {{ return(run_query('select step from ' ~ build_record('pending_steps')).columns[0].values() | list) }}
{% endmacro %}

{% macro write_seeds_loaded(checksums) %}
    {% do write_record('seeds_loaded', {'seed': 'string', 'checksum': 'string'}, checksums.items() | list) %}
{% endmacro %}

{% macro write_file_read(table_name, rows) %}
    {% do write_record('read_' ~ table_name, {
        'table_name': 'string', 'file_name': 'string', 'rows_read': 'bigint', 'blank_rows': 'bigint', 'identity': 'string',
    }, rows) %}
{% endmacro %}

{% macro spark__start_records() %}
    {% for schema in ['staging', 'quality'] %}
        {% do adapter.create_schema(stored(schema, none)) %}
    {% endfor %}
    {% do write_pending(all_models()) %}
    {% do write_seeds_loaded({}) %}
    {% for table in declared_tables() %}
        {% do write_file_read(table.name, []) %}
    {% endfor %}
    {% call statement('files_read') %}
        create or replace view {{ build_record('files_read') }} as
        {%- for table in declared_tables() %}
        select * from {{ build_record('read_' ~ table.name) }} {{ 'union all' if not loop.last }}
        {%- endfor %}
    {% endcall %}
{% endmacro %}

{% macro spark__record_start(pending, seeds) %}
    {% do write_pending(pending_steps() + pending) %}
    {% set checksums = {} %}
    {% for row in run_query('select seed, checksum from ' ~ build_record('seeds_loaded')) %}
        {% do checksums.update({row.seed: row.checksum}) %}
    {% endfor %}
    {% for seed in seeds %}
        {% do checksums.update({seed.name: seed.checksum.checksum}) %}
    {% endfor %}
    {% do write_seeds_loaded(checksums) %}
    {% do create_prediction_times() %}
{% endmacro %}

{% macro spark__changed_files(read_now) %}
    {% set changed = [] %}
    {% for file in run_query('select * from ' ~ build_record('files_read') ~ ' order by file_name is null, table_name') %}
        {% if file.table_name not in read_now and file.identity != found_table(file.table_name).identity %}
            {% do changed.append(file) %}
        {% endif %}
    {% endfor %}
    {{ return(changed) }}
{% endmacro %}

{% macro spark__record_file_read() %}
    {% if execute %}
        {% set found = found_table(model.sources[0][1]) %}
        {% set counts = run_query('select * from global_temp.counts_of_' ~ found.name)[0] %}
        {% do write_file_read(found.name, [[found.name, found.file_name, counts.rows_read, counts.blank_rows, found.identity]]) %}
    {% endif %}
{% endmacro %}

{% macro spark__record_finish(succeeded) %}
    {% do write_pending(pending_steps() | reject('in', succeeded) | select('in', graph.nodes) | list) %}
{% endmacro %}
