{# There is no telling which copy of a stay is right, and its labels would be counted twice. #}
{% macro refuse_repeated_ids() %}
    {% if execute %}
        {% for repeated in run_query(
            'select * from ' ~ ref('repeated_ids') ~ ' inner join ' ~ build_record('files_read')
            ~ ' using (table_name) order by repeated_id limit 1'
        ) %}
            {% do exceptions.raise_compiler_error(
                repeated.file_name ~ ': ' ~ repeated.column_name ~ ' ' ~ repeated.repeated_id ~ ' is duplicated, on '
                ~ repeated.row_count ~ ' rows. Keep one row for each; quality.duplicate_stays lists them all.'
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
