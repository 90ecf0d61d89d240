{#
    A regular expression for RE2, as Java must have it to find the same matches.
    - \b and \s know only RE2's ASCII characters, $ is the very end, and only a line feed stops a dot.
    - Letter case is ignored beyond ASCII too, but the Turkish İ and ı are no i.
    - A repeated group keeps what it has matched. Java would otherwise use stack for each repeat, and run out.
#}
{% macro java_pattern(pattern) %}
    {% set spellings = {
        '\\b': '(?:(?<!\\w)(?=\\w)|(?<=\\w)(?!\\w))',
        '\\s': '[\\t\\n\\f\\r ]',
        '\\S': '[^\\t\\n\\f\\r ]',
        '$': '\\z',
        '(?i': '(?iu',
        'i': '(?-u:i)',
        ')+': ')++',
        ')*': ')*+',
    } %}
    {% set escape = '\\\\[pPx]\\{\\w+\\}|\\\\.' %}
    {% set tokens = modules.re.findall('(?s)' ~ escape ~ '|\\[(?:\\\\.|[^\\]])+\\]|\\(\\?i|\\)[+*]|[^\\\\\\[()$i]+|.', pattern) %}
    {% set written = ['(?d)'] %}
    {% for token in tokens %}
        {% do written.append(token.replace('\\s', '\\t\\n\\f\\r ') if token[0] == '[' else spellings.get(token, token)) %}
    {% endfor %}
    {{ return(written | join) }}
{% endmacro %}
