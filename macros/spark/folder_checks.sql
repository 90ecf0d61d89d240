{# Spark passes over each of these without a word, and the labels would look right. #}

{# Spark lists no empty or hidden file. Only its plan tells how many paths a pattern stands for. #}
{% macro count_paths(pattern) %}
    {% set plan = run_query('explain select path from ' ~ files_under(pattern))[0][0] %}
    {{ return(modules.re.search('FileIndex\\((\\d+) paths', plan).group(1) | int) }}
{% endmacro %}

{% macro refuse_empty_tables(folder, tables) %}
    {% set names = [] %}
    {% for table in declared_tables() %}
        {% set any_case %}
            {%- for letter in table.meta.file ~ '{,.parquet}' -%}
                {{ '[' ~ letter | lower ~ letter | upper ~ ']' if letter.isalpha() else letter }}
            {%- endfor -%}
        {% endset %}
        {% do names.append(any_case) %}
    {% endfor %}
    {% if tables and count_paths(literal_path(folder.rstrip('/')) ~ '/{' ~ names | join(',') ~ '}') > tables | length %}
        {% do refuse_source(folder ~ ' has an empty file or folder under the name of a table. Copy it again, or remove it.') %}
    {% endif %}
{% endmacro %}

{% macro refuse_unread_parts(path, entry) %}
    {% set depth = entry.depth | int %}
    {% if depth > entry.partition_depth + 1 %}
        {% do refuse_source(
            path ~ ' has files in a subfolder that Spark would not read. '
            ~ 'Put all of them in one folder, or equally deep in folders such as year=2024.'
        ) %}
    {% elif depth and count_paths(
        literal_path(path) ~ '/{' ~ '*=*/' * (depth - 1) ~ '[^_.]*,_delta_log,.hoodie}'
    ) > entry.file_count %}
        {% do refuse_source(
            path ~ ' holds an empty file or subfolder, so copy it again. Or it is a Delta or Hudi table, whose files '
            ~ 'include deleted rows: give that through HAPI_SPARK_SOURCE_SCHEMA.'
        ) %}
    {% endif %}
{% endmacro %}

{# Where one file of a table lacks a column, Spark reads nulls. #}
{% macro refuse_parts_without_a_column(found, table) %}
    {% if found.get('file_count', 0) > 1 %}
        {% set query %}
            select url_decode(replace(_metadata.file_path, '+', '%2B')) as path
            from {{ found.relation }}
            group by all
            having {% for name in table.meta.columns %}count({{ found.columns[name].sql }}) = 0{{ ' or ' if not loop.last }}{% endfor %}
        {% endset %}
        {% for part in run_query(query) %}
            {% set names = modules.re.findall('/([^/=]+)=', part.path) %}
            {% do names.extend(run_query('describe query from parquet.' ~ backquoted(literal_path(part.path))).columns[0].values()) %}
            {% for name in table.meta.columns if found.columns[name].sql[1:-1] | lower not in names | map('lower') %}
                {% do refuse_source(part.path ~ ' has no column ' ~ name ~ ', which the other files of its table have.') %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}
