{# Dates and times as people and spreadsheets write them. Each engine's time_parts.sql takes them apart. #}

{# Its groups are the day, the clock, a fraction of a second, the half of the day and the zone. #}
{% macro time_spelling() %}
    {% set year = '(?:\\d{4}|\\d{2})' %}
    {% set day = '\\d{1,2}(?:st|nd|rd|th)?' %}
    {% set dates = [
        '\\d{4}[-/.]\\d{1,2}[-/.]\\d{1,2}',
        '\\d{1,2}[-/.] ?\\d{1,2}[-/.] ?' ~ year,
        day ~ '[-/. ]*[a-z]{3,9}[-/., ]*' ~ year,
        '[a-z]{3,9}[-/. ]+' ~ day ~ '[-/., ]+' ~ year,
        '\\d{8}',
    ] %}
    {% set weekday = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?' %}
    {% set clock = '\\d{1,2}[:.]\\d\\d(?:[:.]\\d\\d)?|\\d{4}(?:\\d\\d)?|\\d{1,2}' %}
    {{ return('^' ~ weekday ~ '(' ~ dates | join('|') ~ ')(?:(?:[t:_]|,? (?:at )?)(' ~ clock
        ~ ')(?:[.,](\\d+))? ?(?:([ap])\\.? ?m\\.?)? ?(z|utc|gmt|[-+]\\d\\d(?::?\\d\\d)?)?)?$') }}
{% endmacro %}

{# A date such as 31/01/2024: its first number, its mark, and its second and third number. #}
{% macro numeric_date_spelling() %}
    {{ return('^(?:[A-Za-z]+,? )?(\\d{1,2})([-/.]) ?(\\d{1,2})[-/.] ?(\\d+)') }}
{% endmacro %}

{% macro plain_time(written) -%}
    {#- 202401311405 has nothing between its date and its time. -#}
    {{ replace_matches(replace_matches('lower(' ~ written ~ ')', '[\\s\\pZ]+', ' '), '^(\\d{8})(\\d{4})', '\\1 \\2') }}
{%- endmacro %}

{% macro hyphenated(day) -%}
    replace({{ replace_matches(replace_matches(day, '(\\d)(?:st|nd|rd|th)', '\\1'), '[-/., ]+', '-') }}, 'sept-', 'sep-')
{%- endmacro %}

{% macro is_iso(written) -%}
    {{ matches_whole(written, '[12]\\d{3}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?') }}
{%- endmacro %}

{% macro has_clock(written) -%}
    case when {{ is_iso(written) }} then true else {{ time_part(written, 'clock') }} <> '' end
{%- endmacro %}

{% macro has_short_year(written) -%}
    not {{ matches(time_part(written, 'day'), '\\d{4}') }}
{%- endmacro %}

{#
    The order of day and month for each mark (/ . -), since columns with different marks were written by different
    programs: dmy or mdy, from HAPI_DATE_ORDER or else from the file's dates; 'both' if they disagree; 'ymd' if the
    first number varies less than the last, as a year would; null if nothing tells.
#}
{% macro day_month_orders(columns) -%}
    {%- set stated = env_var('HAPI_DATE_ORDER', '') | lower -%}
    {%- if not columns %}null
    {%- elif stated in ('dmy', 'mdy') %}(
        select map_from_entries(array_agg((mark, '{{ stated }}'))) from (values ('/'), ('.'), ('-')) as marks (mark)
    )
    {%- else -%}
    (
        select map_from_entries(array_agg((mark, date_order)))
        from (
            select
                mark,
                case
                    when max(first::int) > 12 and max(second::int) > 12 then 'both'
                    when max(second::int) > 12 then 'mdy'
                    when max(third::double) <= 31 and count(distinct first) < count(distinct third) then 'ymd'
                    when max(first::int) > 12 then 'dmy'
                end as date_order
            from ({{ numeric_dates(columns) }}) as dates
            where mark <> ''
            group by mark
        ) as marks
    )
    {%- endif %}
{%- endmacro %}

{% macro read_local_time(column, keeps_offset=false) -%}
    {%- set zone = env_var('HAPI_TIME_ZONE', '') -%}
    {%- set unreadable = refuse_value(column, 'is not a date or time' ~ (
        ' in the order that HAPI_DATE_ORDER gives' if env_var('HAPI_DATE_ORDER', '') else ''
    ) ~ '. Write it as 2024-01-31 14:05') -%}
    {%- set judged -%}
        case
            when found['order'] = 'both' and found['second'] > 12 then {{ refuse_value(
                column, 'has the month first, and other dates in the file have the day first. Write all as 2024-01-31'
            ) }}
            when found['order'] = 'ymd' then {{ refuse_value(
                column, 'could have the year first. Write it as 2024-01-31, or set HAPI_DATE_ORDER to dmy or mdy'
            ) }}
            when found['order'] is null and found['first'] <> found['second'] then {{ refuse_value(
                column, 'could have the day or the month first. Set HAPI_DATE_ORDER to dmy or mdy, or write it as 2024-01-31'
            ) }}
            when year(found['moment']) = 9999 then null
            when coalesce(year(found['moment']), 0) < 1000 then {{ unreadable }}
            when found['zone'] = '' or {{ keeps_offset | lower }} then found['moment']
            {%- if zone %}
            else {{ found_in_zone(zone) }}
            {%- else %}
            else {{ refuse_value(
                column, "has a UTC offset. Set HAPI_TIME_ZONE to the hospital's zone, such as America/New_York"
            ) }}
            {%- endif %}
        end
    {%- endset -%}
    case
        when {{ column }} is null then null
        -- Databases write this for a stay that has not ended.
        when {{ column }} like '9999-%' then null
        when {{ is_iso(column) }} then coalesce({{ try_read(column, 'timestamp') }}, {{ unreadable }})
        else {{ with_moment(column, judged) }}
    end
{%- endmacro %}

{# What happened or was recorded on a date, with no time, was known only by the end of it. #}
{% macro read_recorded_at(happened_at=none) -%}
    {{ 'greatest' if happened_at }}(
        {%- if happened_at %}
        case when not {{ has_clock(happened_at) }} then {{ read_local_time(happened_at) }} + interval 86399 seconds end,
        {%- endif %}
        {{ read_local_time('recorded_at') }} + case when {{ has_clock('recorded_at') }} then interval 0 seconds else interval 86399 seconds end
    )
{%- endmacro %}
