{# What a build prints last. #}
{% macro print_build_summary() %}
    {% set pending = run_query('select count(distinct step) from ' ~ build_record('pending_steps'))[0][0] %}
    {% if pending %}
        {% set lines = [
            'The build is NOT FINISHED: ' ~ pending ~ ' steps failed, were skipped or are out of date.',
            'Do not use its labels. Mend any error shown and run `dbt build` again.',
        ] %}
    {% else %}
        {% set lines = source_lines() + count_lines() + warning_lines() %}
    {% endif %}
    {% do log('\n\n' ~ lines | join('\n') ~ '\n', info=true) %}
{% endmacro %}

{% macro source_lines() %}
    {% set files = run_query('select * from ' ~ stored('quality', 'build_info')) %}
    {% set kind = 'SYNTHETIC data, which says nothing about real patients' if files[0].is_synthetic else 'not synthetic' %}
    {% set lines = ['Source: ' ~ files[0].source ~ ' (' ~ kind ~ ')'] %}
    {% if files[0].enrichment %}
        {% do lines.append(files[0].enrichment) %}
    {% endif %}
    {% do lines.append('Rows: {:,} read, {:,} kept (see quality.dropped_rows)'.format(
        files | sum(attribute='rows_read') | int, files | sum(attribute='rows_kept') | int
    )) %}
    {% set dropped = run_query('select * from ' ~ stored('quality', 'dropped_rows') ~ ' order by row_count desc') %}
    {% for table, rows in dropped.rows | groupby('table_name') %}
        {% set counts = [] %}
        {% for row in rows %}
            {% do counts.append('{:,} {}'.format(row.row_count | int, row.drop_reason)) %}
        {% endfor %}
        {% do lines.append('  dropped from ' ~ table ~ ': ' ~ counts | join(', ')) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}

{% macro count_lines() %}
    {% set lines = ['', '{:<14}{:>9}{:>10}{:>10}'.format('definition', 'cases', 'controls', 'excluded')] %}
    {% for row in run_query('select * from ' ~ stored('comparison', 'definition_summary') ~ ' order by display_order') %}
        {% do lines.append('{:<14}{:>9,}{:>10,}{:>10,}'.format(
            row.definition ~ '_v' ~ row.version, row.cases | int, row.controls | int, row.excluded | int
        )) %}
    {% endfor %}
    {{ return(lines + ['']) }}
{% endmacro %}

{% macro warning_lines() %}
    {% set lines = [] %}
    {% set kept = run_query('select table_name, file_name from ' ~ stored('quality', 'build_info') ~ ' where rows_kept = 0 order by 1') %}
    {% for file in kept %}
        {% set meta = graph.sources['source.hapi.' ~ source_name() ~ '.' ~ file.table_name].meta %}
        {% do lines.append(
            meta.file ~ (' has no usable rows' if file.file_name else ' is absent')
            ~ (': ' ~ meta.lost_without if meta.lost_without else '') ~ '.'
        ) %}
    {% endfor %}
    {% if source_name() == 'mimic_iv' %}
        {% do lines.append('MIMIC-IV has no nursing notes, so its labels come from the chart and Sotoodeh excludes every stay.') %}
    {% endif %}
    {% for table, column in [('stays', 'admitted_at'), ('skin_assessments', 'assessed_at')] if run_query(
        'select bool_and(' ~ column ~ ' = ' ~ column ~ '::date) from ' ~ stored('core', table)
    )[0][0] %}
        {% do lines.append('WARNING: every ' ~ column ~ ' is at 00:00. Without times of day, the 24 h lines can be a day out.') %}
    {% endfor %}
    {% set unmapped = run_query('select charted_value, row_count, stays from ' ~ stored('quality', 'unmapped_stage_values') ~ ' order by row_count desc, 1') %}
    {% if unmapped | length %}
        {% do lines.append(
            'WARNING: no seed maps these stage values. They are not staging events, so their stays may be '
            ~ 'labelled wrongly. Add each to seeds/stage_values.csv and build again (see quality.unmapped_stage_values).'
        ) %}
        {% for value in unmapped.limit(20) %}
            {% do lines.append('  {} (rows: {}, stays: {})'.format(
                tojson(value.charted_value[:160]), value.row_count, value.stays
            )) %}
        {% endfor %}
        {% if unmapped | length > 20 %}
            {% do lines.append('  and ' ~ (unmapped | length - 20) ~ ' more') %}
        {% endif %}
    {% endif %}
    {{ return(lines) }}
{% endmacro %}
