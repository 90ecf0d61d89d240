{#
    Writes out the given models' own SQL again as common table expressions called `replayed_<name>`, so
    that a definition can be run on altered evidence without being written twice. Their refs to each other
    and to `inputs` go to those expressions; the calling query defines the inputs.
#}
{% macro replay(relations, inputs) %}
    {% if execute %}
        {% set names = relations | map(attribute='identifier') | list %}
        {% for name in names %}
            {% set node = graph.nodes.values() | selectattr('alias', 'eq', name) | first %}
            {% set sql = modules.re.sub('\\{\\{ config\\(.*?\\) \\}\\}', '', node.raw_code) %}
            {% set references = "\\{\\{ ref\\('(" ~ (inputs + names) | join('|') ~ ")'\\) \\}\\}" %}
replayed_{{ name }} as (
{{ render(modules.re.sub(references, 'replayed_\\1', sql)) }}
){{ ',' if not loop.last }}
        {% endfor %}
    {% endif %}
{% endmacro %}
