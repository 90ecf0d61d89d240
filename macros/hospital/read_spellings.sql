{# Ids, numbers, stages and flags as people and spreadsheets write them. #}

{% macro read_text_id(column) -%}
    case
        when {{ matches_whole(column, '\\d([.,]\\d+)?[eE]\\+\\d+') }} then {{ refuse_value(
            column, 'is an id that a spreadsheet has rounded. Export the file again with the column as text'
        ) }}
        when {{ matches_whole(column, '[1-9]\\d{0,2}(,\\d{3})+') }} then replace({{ column }}, ',', '')
        else {{ replace_matches(column, '^(\\d+)[.,]00?$', '\\1') }}
    end
{%- endmacro %}

{# The mark that the file's unmistakable decimals use, or null. In 1,234 and 1.234 it could part thousands. #}
{% macro decimal_mark(columns) -%}
    {%- if not columns %}cast(null as string){% else -%}
    (select case
        {%- for mark, other in [(',', '.'), ('.', ',')] %}
        when {{ has_decimals(columns, mark) }} and not {{ has_decimals(columns, other) }} then '{{ mark }}'
        {%- endfor %}
    end from file_text)
    {%- endif %}
{%- endmacro %}

{% macro has_decimals(columns, mark) -%}
    coalesce(bool_or(
        {%- for column in columns %}
        {{ matches_whole(column, '-?(0?[' ~ mark ~ ']\\d+|\\d+[' ~ mark ~ '](\\d\\d?|\\d{4,}))') }}{{ ' or' if not loop.last }}
        {%- endfor %}
    ), false)
{%- endmacro %}

{# Null if the text is no number; the caller refuses or counts that. #}
{% macro read_local_number(column) -%}
    {%- set unclear = refuse_value(
        column, 'could have three decimals or a thousands mark. Write numbers without thousands marks, as 1234.5'
    ) -%}
    case
        when {{ matches_whole(column, '-?[1-9]\\d{0,2},\\d{3}') }} then case decimal_mark
            when ',' then cast(replace({{ column }}, ',', '.') as double)
            when '.' then cast(replace({{ column }}, ',', '') as double)
            else {{ unclear }}
        end
        when decimal_mark = ',' and {{ matches_whole(column, '-?[1-9]\\d{0,2}\\.\\d{3}') }} then {{ unclear }}
        when {{ matches_whole(column, '[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d\\d?)?') }}
            then cast(replace({{ column }}, ',', '.') as double)
        when {{ matches_whole(column, '-?\\d{1,3}(,\\d{3})+\\.\\d+') }}
            then cast(replace({{ column }}, ',', '') as double)
        when {{ matches_whole(column, '-?\\d{1,3}(\\.\\d{3})+,\\d+') }}
            then cast(replace(replace({{ column }}, '.', ''), ',', '.') as double)
        when lower({{ column }}) in ('y', 'yes', 'true') then 1
        when lower({{ column }}) in ('n', 'no', 'false') then 0
    end
{%- endmacro %}

{# "Stage II pressure injury" and "ii" have one key. "1-2" is not 12, and "-1" is not 1. #}
{% macro stage_key(column) -%}
    {%- set whole = without_matches(replace_matches('lower(' ~ column ~ ')', '^[-.,]', '?'), '[.,]00?$') -%}
    {%- set words = 'trim(' ~ replace_matches(whole, '[\\s\\pZ_.,:;()-]+', ' ') ~ ')' -%}
    {%- set bare = without_matches(words, '^(pressure (injury|ulcer) )?(stage|stg|category|cat|grade) ?') -%}
    trim({{ replace_matches(bare, '(.) pressure (injury|ulcer)$', '\\1') }})
{%- endmacro %}

{# The letters that US claims use: yes, no, unknown (U), and clinically undetermined (W). #}
{% macro read_present_on_admission() -%}
    case
        when lower(present_on_admission) in ('u', 'unknown') then 'U'
        when lower(present_on_admission) in ('w', 'undetermined') then 'W'
        when present_on_admission is null or lower(present_on_admission) in ('e', 'exempt', 'n/a') then null
        when {{ read_flag('present_on_admission') }} then 'Y'
        else 'N'
    end
{%- endmacro %}

{# A letter and its accent as one character, however they were typed. #}
{% macro composed(column) -%}
    {{ adapter.dispatch('composed', 'hapi')(column) }}
{%- endmacro %}

{% macro default__composed(column) -%}
    nfc_normalize({{ column }})
{%- endmacro %}
