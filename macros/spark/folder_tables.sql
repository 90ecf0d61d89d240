{# The source's tables in a folder of Parquet files. #}

{# Spark reads a path as a pattern. #}
{% macro literal_path(path) %}
    {{ return(modules.re.sub('[][{}*?\\\\]', '\\\\\\g<0>', path)) }}
{% endmacro %}

{% macro files_under(pattern) %}
    {% call statement('source_files') %}
        create or replace temp view source_files using binaryFile
        options (path {{ text_literal(pattern) }}, recursiveFileLookup 'true')
    {% endcall %}
    {{ return('source_files') }}
{% endmacro %}

{% macro tables_in_folder(folder) %}
    {% set entries = folder_entries(folder) %}
    {% set tables = {} %}
    {% for table in declared_tables() %}
        {% set stem = table.meta.file | lower %}
        {% set similar = [] %}
        {# Passing over notes.csv or notes_2.parquet as if they were not there would give labels that look right. #}
        {% for entry in entries if modules.re.match(
            stem.removesuffix('s') ~ 's?_?(copy_?|part_?)?\\d*_?([.(][^/]*)?$', as_column_name(entry.name)
        ) %}
            {% do similar.append(entry) %}
        {% endfor %}
        {% if similar | length > 1 %}
            {% do refuse_source(folder ~ ' has more than one ' ~ stem ~ ': ' ~ similar | join(' and ', 'name') ~ '. Keep one.') %}
        {% endif %}
        {% for entry in similar %}
            {% if entry.name | lower not in (stem, stem ~ '.parquet') %}
                {% do refuse_source(
                    'Spark does not read ' ~ folder ~ '/' ~ entry.name ~ '. Give it as ' ~ stem
                    ~ '.parquet or as a folder of Parquet files. `hapi convert` makes them of CSV files.'
                ) %}
            {% endif %}
            {% set path = folder.rstrip('/') ~ '/' ~ entry.name %}
            {% do refuse_unread_parts(path, entry) %}
            {% do tables.update({table.name: {
                'relation': 'parquet.' ~ backquoted(literal_path(path)),
                'file_name': entry.name.split('/')[-1],
                'file_count': entry.file_count | int,
                'identity': path ~ ', ' ~ entry.bytes ~ ' bytes, modified ' ~ entry.modified,
            } }) %}
        {% endfor %}
    {% endfor %}
    {% do refuse_empty_tables(folder, tables) %}
    {{ return(tables) }}
{% endmacro %}

{# The files and folders that lie where a table could, such as notes.parquet or hosp/admissions. #}
{% macro folder_entries(folder) %}
    {% set address = '^[A-Za-z][\\w+.-]*:(//[^/]*)?' %}
    {% set steps = modules.re.sub(address, '', folder).split('/') %}
    {% if steps[0] or '.' in steps or '..' in steps %}
        {% do refuse_source('On Spark, HAPI_DATA is a whole path or address, such as /data/extract or s3a://bucket/extract.') %}
    {% endif %}
    {% set query %}
        with files as (
            select length, modificationTime, slice(
                split({{ without_matches('path', address) }}, '/'), {{ steps | select | list | length + 2 }}, 99
            ) as steps
            from {{ files_under(literal_path(folder)) }}
        ),

        placed as (
            select
                *,
                case when lower(steps[0]) in ('hosp', 'icu') then 2 else 1 end as name_steps,
                array_join(slice(steps, 1, name_steps), '/') as name,
                slice(steps, name_steps + 1, 99) as inner_steps
            from files
        )

        select
            name,
            count(*) as file_count,
            sum(length) as bytes,
            max(unix_millis(modificationTime)) as modified,
            max(size(inner_steps)) as depth,
            min(size(filter(inner_steps, step -> contains(step, '=')))) as partition_depth
        from placed
        group by name
        order by name
    {% endset %}
    {{ return(run_query(query).rows) }}
{% endmacro %}
