{#
    Serves a staging model its source table as the DuckDB plugin does: trimmed text, only the seeded items and no
    blank row, with `file_row`. `file_place` says in an error where the row is.
#}
{% macro open_source_table() %}
    {% if execute and target.type == 'spark' and model.sources %}
        {% set found = found_table(model.sources[0][1]) %}
        {% set meta = graph.sources['source.hapi.' ~ source_name() ~ '.' ~ found.name].meta %}
        {% set names = meta.columns + meta.get('optional_columns', []) %}
        {% set relation = found.relation or '(select 1 where false)' %}
        {% set is_blank = [] %}
        {% for column in found.columns.values() %}
            {% do is_blank.append(column.sql ~ ' is null' if is_whole_type(column.type) else as_text(column, found) ~ ' is null') %}
        {% endfor %}
        {% set is_blank = is_blank | join(' and ') or 'true' %}

        {% call statement('source_table') %}
            create or replace global temp view {{ found.name }} as
            select
                {%- for name in names %}
                {{ as_text(found.columns[name], found) if name in found.columns else 'cast(null as string)' }} as `{{ name }}`,
                {%- endfor %}
                {{ row_identity(found) }}
            from {{ relation }}
            where not ({{ is_blank }})
                {%- if meta.item_seeds and found.relation %} and ({{ is_wanted_item(found, meta.item_seeds) }}){% endif %}
        {% endcall %}
        {% call statement('source_counts') %}
            create or replace global temp view counts_of_{{ found.name }} as
            select
                (select count(*) from {{ relation }}) as rows_read,
                (select count(*) from {{ relation }} where {{ is_blank }}) as blank_rows
        {% endcall %}
    {% endif %}
{% endmacro %}

{% macro is_whole_type(type) %}
    {{ return(type in ('tinyint', 'smallint', 'int', 'bigint')) }}
{% endmacro %}

{# A value as a clean CSV file would have it. A time with a zone keeps it, for the staging model to judge. #}
{% macro as_text(column, found) -%}
    {%- set text = 'cast(' ~ column.sql ~ ' as string)' -%}
    {%- if column.type in ('float', 'double') -%}
        case
            when isnan({{ column.sql }}) then null
            when {{ column.sql }} % 1 = 0 and abs({{ column.sql }}) < {{ 2 ** 53 }} then cast(cast({{ column.sql }} as bigint) as string)
            else {{ text }}
        end
    {%- elif column.type.startswith('decimal') -%}
        {{ without_matches(text, '\\.0+$') }}
    {%- elif column.type == 'timestamp' or column.type.startswith('timestamp_ltz') -%}
        {{ text }} || 'Z'
    {%- elif is_whole_type(column.type) or column.type.startswith(('timestamp_ntz', 'date', 'boolean')) -%}
        {{ text }}
    {%- else -%}
        {%- set white_space = [9, 10, 11, 12, 13, 28, 29, 30, 31, 32, 133, 160, 5760, 8232, 8233, 8239, 8287, 12288] + range(8192, 8203) | list -%}
        {%- set trimmed -%}
            btrim({{ text }} collate utf8_binary, '{% for space in white_space %}\u{{ '%04x' % space }}{% endfor %}')
        {%- endset -%}
        case
            when not is_valid_utf8({{ text }})
                then raise_error({{ text_literal(found.file_name ~ ': the column ' ~ column.sql ~ ' is not UTF-8 text.') }})
            when {{ trimmed }} not in ({% for empty in var('empty_spellings') %}{{ text_literal(empty) }}{{ ', ' if not loop.last }}{% endfor %})
                then {{ trimmed }}
        end
    {%- endif -%}
{%- endmacro %}

{# Only one file has an order of rows. Otherwise a row is known by a hash of its values, the same in every build. #}
{% macro row_identity(found) -%}
    {%- if found.file_count == 1 -%}
        _metadata.row_index + 1
    {%- else -%}
        shiftrightunsigned(xxhash64(0{% for column in found.columns.values() %}, {{ column.sql }}{% endfor %}), 11)
    {%- endif %} as file_row,
    {% if found.file_count -%}
        concat(
            {{ text_literal(found.file_name) }}, {{ "'/', _metadata.file_name," if found.file_count > 1 }}
            ': row ', _metadata.row_index + 1
        )
    {%- else -%}
        {{ text_literal(found.file_name or '') }}
    {%- endif %} as file_place
{%- endmacro %}

{# Constants, which Spark pushes down to the files. What is not plainly another item goes on, for the model to judge. #}
{% macro is_wanted_item(found, seeds) -%}
    {%- set item = found.columns['itemid'] -%}
    {%- set ids = [] -%}
    {%- for seed in seeds -%}
        {%- do ids.extend(run_query('select item_id from ' ~ stored('seeds', seed)).columns[0].values() | select | map('int')) -%}
    {%- endfor -%}
    {%- if is_whole_type(item.type) -%}
        {{ item.sql }} in ({{ ids | join(', ') or 'null' }}) or {{ item.sql }} is null or {{ item.sql }} < 0
    {%- else -%}
        {%- set text = 'cast(' ~ item.sql ~ ' as string)' if item.type == 'string' else as_text(item, found) -%}
        case
            when {{ matches_whole(text, '\\s*\\d{1,18}(?:\\.0)?\\s*') }} then cast({{ text }} as bigint) in ({{ ids | join(', ') or 'null' }})
            else true
        end
    {%- endif -%}
{%- endmacro %}
