{# Spark's side of the dispatch macros. dbt-spark runs without ANSI mode, where a bad cast is null: use try_read. #}

{% macro spark__text_literal(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") }}'
{%- endmacro %}

{% macro spark__regex(pattern) -%}
    {{ spark__text_literal(java_pattern(pattern)) }}
{%- endmacro %}

{% macro spark__matches(text, pattern) -%}
    regexp_like({{ text }}, {{ regex(pattern) }})
{%- endmacro %}

{% macro spark__matches_whole(text, pattern) -%}
    {{ matches(text, '^(?:' ~ pattern ~ ')$') }}
{%- endmacro %}

{% macro spark__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ regex(pattern) }}, '{{ replacement | replace('\\', '$') }}')
{%- endmacro %}

{% macro spark__all_matches(text, pattern) -%}
    regexp_extract_all({{ text }}, {{ regex(pattern) }}, 0)
{%- endmacro %}

{% macro spark__split_at_matches(text, pattern) -%}
    inline(transform(
        arrays_zip(split({{ text }}, {{ regex(pattern) }}), {{ all_matches(text, pattern) }}),
        (piece, place) -> (place + 1, piece.`0`, piece.`1`)
    )) as (match_number, text_since_last_match, matched)
{%- endmacro %}

{# A difference of two times is on the clock, whatever the reader's time zone. #}
{% macro spark__hours_between(earlier, later) -%}
    cast(cast({{ later }} - {{ earlier }} as decimal(20, 6)) as double) / 3600
{%- endmacro %}

{% macro spark__numbered_items(items, number_name, item_name) -%}
    posexplode({{ items }}) as ({{ number_name }}, {{ item_name }})
{%- endmacro %}

{% macro spark__share_an_item(items, other_items) -%}
    arrays_overlap({{ items }}, {{ other_items }})
{%- endmacro %}

{% macro spark__joined(items, separator) -%}
    array_join({{ items }}, '{{ separator }}')
{%- endmacro %}

{% macro spark__joined_in_order(text, separator, order) -%}
    listagg({{ text }}, {{ separator }}) within group (order by {{ order }})
{%- endmacro %}

{% macro spark__list_of(item, condition) -%}
    case when bool_or({{ condition }}) then {{ default__list_of(item, condition) }} end
{%- endmacro %}

{% macro spark__each_month(starts_at, ends_at) -%}
    {{ each_step('cast(trunc(' ~ starts_at ~ ", 'month') as timestamp)", ends_at, 'interval 1 month') }}
{%- endmacro %}

{% macro spark__every_day(first, last) -%}
    {{ each_step(first, last, 'interval 24 hours') }}
{%- endmacro %}

{% macro each_step(first, last, step) -%}
    explode(case when {{ first }} <= {{ last }} then sequence({{ first }}, {{ last }}, {{ step }}) end)
{%- endmacro %}

{# One numbering of all rows would gather them in one partition. #}
{% macro spark__row_key(group, order) -%}
    named_struct('of', {{ group }}, 'number', row_number() over (partition by {{ group }} order by {{ order }}))
{%- endmacro %}

{# Spark alone would read 98F as a number and 2130 as a time, and would not read 7.0 as a whole number, nor 24:00. #}
{% macro spark__try_read(text, type) -%}
    {%- if type == 'double' -%}
        case
            when {{ matches_whole(text, '[-+]?(?:(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][-+]?\\d+)?|(?i:inf|infinity|nan))') }}
                then cast({{ text }} as double)
        end
    {%- elif type == 'timestamp' -%}
        {%- set day, utc = '\\d{4}[-/]\\d\\d?[-/]\\d\\d?', ' ?(?:Z|UTC|[-+][0:]+)?' -%}
        case
            when {{ matches_whole(text, day ~ '(?:[ T](?:[01]?\\d|2[0-3]):\\d\\d(?::\\d\\d(?:\\.\\d+)?' ~ utc ~ ')?)?') }}
                then cast(replace({{ text }}, '/', '-') as timestamp)
            when {{ matches_whole(text, day ~ '[ T]24:00(?::00(?:\\.0+)?)?') }}
                then cast(cast(replace({{ text }}, '/', '-') as date) as timestamp) + interval 24 hours
        end
    {%- else -%}
        coalesce(
            case when not contains({{ text }}, '.') then try_cast({{ text }} as {{ type }}) end,
            try_cast(round({{ spark__try_read(text, 'double') }}) as {{ type }})
        )
    {%- endif -%}
{%- endmacro %}

{% macro spark__nearest_integer(number) -%}
    cast(rint({{ number }}) as bigint)
{%- endmacro %}

{% macro spark__refuse_row(message_parts) -%}
    raise_error(concat_ws('', file_place, ', ', {{ message_parts }}))
{%- endmacro %}

{# Spark cannot compose them, and one site in two spellings would be two wounds. #}
{% macro spark__composed(column) -%}
    case
        when {{ matches(column, '[\\x{300}-\\x{36f}\\x{3099}\\x{309a}]') }}
            then {{ refuse_value(column, 'has an accent apart from its letter. Export it in Unicode form NFC') }}
        else {{ column }}
    end
{%- endmacro %}

{# Past 20 it is Stirling's series, which is then right to 12 digits. #}
{% macro spark__log_factorial(count) -%}
    {%- set n = 'cast(' ~ count ~ ' as double)' -%}
    case
        when {{ n }} <= 20 then ln(factorial(cast({{ count }} as int)))
        else ({{ n }} + 0.5) * ln({{ n }}) - {{ n }} + ln(2 * pi()) / 2
            + 1 / (12 * {{ n }}) - 1 / (360 * power({{ n }}, 3)) + 1 / (1260 * power({{ n }}, 5))
    end
{%- endmacro %}

{% macro spark__tail_root(last, log_chance, tail) -%}
    aggregate(sequence(2, 40), 0.5d, (x, halving) -> x + power(0.5, halving) * sign(
        aggregate(sequence(0, {{ last }}), 0d, (total, j) -> total + exp({{ log_chance }})) - {{ tail }}
    ))
{%- endmacro %}
