{# Casts for the staging models. A value that cannot be read stops the build; it never becomes null. #}

{% macro read_id(column) -%}
    {#- Through a double, so that 100001.0 is read and 100001.5 is not rounded. -#}
    case
        when {{ column }} is null then null
        when {{ try_read(column, 'bigint') }} = {{ try_read(column, 'double') }} then {{ try_read(column, 'bigint') }}
        else {{ refuse_value(column, 'is not an id. Write it as a whole number') }}
    end
{%- endmacro %}

{% macro read_time(column) -%}
    {#- The bounds refuse what DuckDB would misread, such as 01/02/03 as the year 1. -#}
    case
        when {{ column }} is null then null
        when {{ 'octet_length' if target.type == 'spark' else 'strlen' }}({{ column }}) > 19
            and {{ matches(column, ':\\d\\d[.\\d ]*[-+][0:]*[1-9]') }}
            then {{ refuse_value(column, 'has a UTC offset, and MIMIC has no time zone. Write it without one') }}
        when {{ try_read(column, 'timestamp') }} between timestamp '1000-01-01' and timestamp '9999-01-01'
            then {{ try_read(column, 'timestamp') }}
        else {{ refuse_value(column, 'is not a time. Write it as 2130-01-31 14:05:00') }}
    end
{%- endmacro %}

{% macro read_number(column) -%}
    case
        when {{ column }} is null then null
        else coalesce(
            {{ try_read(column, 'double') }}, {{ refuse_value(column, 'is not a number. Write it as 12.5') }}
        )
    end
{%- endmacro %}

{% macro read_flag(column) -%}
    {#- Empty is false: CareVue leaves its error flag empty. -#}
    case
        when {{ column }} is null or {{ column }} = '0' then false
        when lower({{ column }}) in ('0.0', 'n', 'no', 'f', 'false') then false
        when lower({{ column }}) in ('1', '1.0', 'y', 'yes', 't', 'true') then true
        else {{ refuse_value(column, 'is neither yes nor no. Write 1 or 0') }}
    end
{%- endmacro %}

{% macro read_code(column, is_diagnosis=false) -%}
    {#- Saved as numbers, 8622 became 8622.0 and 070.7 became 70.7. In 707.0 and 707,0 the mark is the code's dot. -#}
    {%- set whole = replace_matches(column, '^(\\d{4,})[.,]0$', '\\1') -%}
    {%- set padded = replace_matches(whole, '^(\\d\\d[.,])', '0\\1') if is_diagnosis else whole -%}
    upper({{ without_matches(padded, '[., ]') }})
{%- endmacro %}

{% macro refuse_value(column, problem) -%}
    {#- In a shifted row of a note file the value could be part of a note, so its words are blanked. -#}
    {%- set shown = 'left(' ~ replace_matches(column, '\\pL{2,}', '…') ~ ', 40)' if 'note' in model.name else 'left(' ~ column ~ ', 120)' -%}
    {{ adapter.dispatch('refuse_row', 'hapi')(
        text_literal('column ' ~ column ~ ': "') ~ ', ' ~ shown ~ ', ' ~ text_literal('" ' ~ problem ~ '.')
    ) }}
{%- endmacro %}

{% macro default__refuse_row(message_parts) -%}
    error(concat('row ', file_row, ' below the header, ', {{ message_parts }}))
{%- endmacro %}
