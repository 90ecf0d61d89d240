{#
    A regular expression for any one of a seed's `pattern` values. It is written into the SQL as a constant
    because a pattern that comes from a join is compiled again for every row.
#}
{% macro any_pattern_in(seed) %}
    {% if not execute or (not is_building() and load_relation(seed) is none) %}
        {{ return('(?:any pattern in ' ~ seed.identifier ~ ')') }}
    {% endif %}
    {% set patterns = run_query('select pattern from ' ~ seed ~ ' order by length(pattern) desc, pattern') %}
    {{ return('(?:' ~ patterns.columns[0].values() | join('|') ~ ')') }}
{% endmacro %}
