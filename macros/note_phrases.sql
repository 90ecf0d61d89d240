{# Turns the plain phrases of the note seeds into text to compare and to search for. #}

{# Letter case, spaces, hyphens and the kind of apostrophe make no difference to a phrase. #}
{% macro phrase_key(text) -%}
    {#- The engines disagree on the lower case of İ. -#}
    replace(lower(replace({{ without_matches(text, '[\\s\\pZ\\x{2010}\\x{2011}-]+') }}, 'İ', 'i')), '’', chr(39))
{%- endmacro %}

{#
    A regular expression for any phrase that meets the condition, the longest first. It is written into the
    SQL as a constant because a pattern that comes from a join is compiled again for every row.
#}
{% macro any_phrase(phrases, condition) %}
    {% if not execute or (not is_building() and load_relation(phrases) is none) %}
        {{ return('(?:any such phrase)') }}
    {% endif %}
    {% set starts = {} %}
    {% for row in run_query('select phrase from ' ~ phrases ~ ' where ' ~ condition ~ ' order by phrase_key desc') %}
        {% set pieces = modules.re.findall('\\w+|[^\\w\\s\u2010\u2011-]', row[0] | string | replace('’', "'")) %}
        {% set spelling = pieces | join('_GAP_') %}
        {% set start = spelling[0] if modules.re.match('(?a)\\w', spelling) else '' %}
        {% do starts.setdefault(start, []).append(
            modules.re.escape(spelling[start | length:]) | replace("'", "['’]")
            | replace('_GAP_', '[\\s\\pZ\\x{2010}\\x{2011}-]*')
            ~ ('\\b' if modules.re.search('(?a)\\w$', pieces[-1]) else '')
        ) %}
    {% endfor %}
    {# Gathered by their first letter, as Java would try every phrase at every place. #}
    {% set words = [] %}
    {% for start, endings in starts.items() if start %}
        {% do words.append(start ~ '(?:' ~ endings | join('|') ~ ')') %}
    {% endfor %}
    {% set patterns = (['\\b(?:' ~ words | join('|') ~ ')'] if words else []) + starts.get('', []) %}
    {{ return('(?i:' ~ (patterns | join('|') or '[^\\s\\S]') ~ ')') }}
{% endmacro %}

{% macro refuse_unreadable_seed(seed, names) %}
    {% set found = adapter.get_columns_in_relation(seed) | map(attribute='name') | map('lower') | list %}
    {% for name in names if found and name not in found %}
        {% do exceptions.raise_compiler_error(
            'seeds/' ~ seed.identifier ~ '.csv has no column "' ~ name ~ '". Save it as CSV UTF-8 with commas '
            ~ 'between the columns, and the column names, without spaces, in the first row.'
        ) %}
    {% endfor %}
    {% if found and run_query('select count(phrase) from ' ~ seed)[0][0] == 0 %}
        {% do exceptions.raise_compiler_error('seeds/' ~ seed.identifier ~ '.csv has no phrases. Restore it.') %}
    {% endif %}
{% endmacro %}

{# A slip in a seed would otherwise change labels without a word. #}
{% macro refuse_faulty_phrases() %}
    {% if execute %}
        {% for row in run_query('select fault from ' ~ this ~ ' where fault is not null order by fault limit 1') %}
            {% do exceptions.raise_compiler_error(row[0] ~ ' Mend it and build again; see docs/note-mentions.md.') %}
        {% endfor %}
    {% endif %}
{% endmacro %}
