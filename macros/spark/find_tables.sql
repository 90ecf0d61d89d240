{# Finds the source's tables on Spark, in a schema or a folder, and checks their columns before anything changes. #}

{% macro declared_tables() %}
    {{ return(graph.sources.values() | selectattr('source_name', 'eq', source_name()) | list) }}
{% endmacro %}

{# On DuckDB the plugin has done this. #}
{% macro check_source_tables() %}
    {% if target.type == 'spark' and tables_read_now() %}
        {% do refuse_bad_settings() %}
        {% set schema = env_var('HAPI_SPARK_SOURCE_SCHEMA', '') %}
        {% set place = schema or env_var('HAPI_DATA') %}
        {% set tables = tables_in_schema(schema) if schema else tables_in_folder(place) %}
        {% set found = {} %}
        {% for table in declared_tables() %}
            {% if table.name in tables %}
                {% do found.update({table.name: dict(tables[table.name], columns=columns_of(tables[table.name], table))}) %}
                {% do refuse_parts_without_a_column(found[table.name], table) %}
            {% elif table.meta.required %}
                {% do refuse_source(
                    'The ' ~ source_name() ~ ' table ' ~ table.meta.file ~ ' is missing from ' ~ place
                    ~ '. Add it, or set HAPI_SOURCE to the layout of these tables.'
                ) %}
            {% else %}
                {% do found.update({table.name: {'file_name': none, 'identity': 'none in ' ~ place, 'columns': {} } }) %}
            {% endif %}
        {% endfor %}
        {% do run_query('create or replace global temp view found_tables as select ' ~ text_literal(tojson(found))) %}
    {% endif %}
{% endmacro %}

{% macro found_table(name) %}
    {{ return(dict(fromjson(run_query('select * from global_temp.found_tables')[0][0])[name], name=name)) }}
{% endmacro %}

{% macro refuse_source(problem) %}
    {% do exceptions.raise_compiler_error(problem ~ ' No table was changed.') %}
{% endmacro %}

{% macro refuse_bad_settings() %}
    {% if env_var('HAPI_SOURCE', 'mimic_iii') != source_name() %}
        {% do refuse_source('Set HAPI_SOURCE to one of: hospital, mimic_iii, mimic_iv.') %}
    {% elif (env_var('HAPI_DATA', '') == '') == (env_var('HAPI_SPARK_SOURCE_SCHEMA', '') == '') %}
        {% do refuse_source('Set either HAPI_DATA to a folder of Parquet tables, or HAPI_SPARK_SOURCE_SCHEMA to a schema.') %}
    {% elif env_var('HAPI_DATE_ORDER', '') | lower not in ('', 'dmy', 'mdy') %}
        {% do refuse_source('Set HAPI_DATE_ORDER to dmy (day first) or mdy (month first).') %}
    {% elif env_var('HAPI_TIME_ZONE', '') and not run_query(
        "select try_make_timestamp_ltz(2024, 1, 1, 0, 0, 0, " ~ text_literal(env_var('HAPI_TIME_ZONE')) ~ ') is not null'
    )[0][0] %}
        {% do refuse_source("Set HAPI_TIME_ZONE to a zone's name, such as America/New_York or UTC.") %}
    {% endif %}
{% endmacro %}

{% macro backquoted(name) %}
    {{ return('`' ~ name | replace('`', '``') ~ '`') }}
{% endmacro %}

{% macro tables_in_schema(schema) %}
    {% set quoted = backquoted(schema) | replace('.', '`.`') %}
    {% set names = run_query('show tables in ' ~ quoted).rows | rejectattr('isTemporary') | map(attribute='tableName') | map('lower') | list %}
    {% set tables = {} %}
    {% for table in declared_tables() %}
        {% set name = table.meta.file.split('/')[-1] | lower %}
        {% if name in names %}
            {% do tables.update({table.name: {
                'relation': quoted ~ '.' ~ name, 'file_name': schema ~ '.' ~ name, 'identity': schema ~ '.' ~ name,
            } }) %}
        {% endif %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{% macro as_column_name(text) %}
    {{ return(modules.re.sub('[\\s-]+', '_', text | trim | lower)) }}
{% endmacro %}

{# The name and the type under which the found table has each of the declared columns. #}
{% macro columns_of(found, table) %}
    {% set columns = {} %}
    {% for column in run_query('describe query select * from ' ~ found.relation) %}
        {% set name = as_column_name(column.col_name) %}
        {% if name in columns %}
            {% do refuse_source(found.file_name ~ ' has the column ' ~ name ~ ' twice. Remove or rename one.') %}
        {% elif name in table.meta.columns + table.meta.get('optional_columns', []) %}
            {% if '<' in column.data_type %}
                {% do refuse_source(found.file_name ~ ': the column ' ~ name ~ ' holds lists or records. Give it as text.') %}
            {% endif %}
            {% do columns.update({name: {'sql': backquoted(column.col_name), 'type': column.data_type} }) %}
        {% endif %}
    {% endfor %}
    {% set missing = table.meta.columns | reject('in', columns) | join(', ') %}
    {% if missing %}
        {% do refuse_source(found.file_name ~ ' has no column ' ~ missing ~ '. It needs: ' ~ table.meta.columns | join(', ') ~ '.') %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}
