{# How Spark takes a written time apart for hospital/read_local_time.sql. #}

{% macro spark__define_time_readers() %}
    {{ return('') }}
{% endmacro %}

{# The value of an expression in which a name stands for a value that is worked out once. #}
{% macro with_value(name, value, expression) -%}
    transform(array({{ value }}), {{ name }} -> {{ expression }})[0]
{%- endmacro %}

{% macro spark__time_part(written, part) -%}
    regexp_extract(
        {{ plain_time(written) }}, {{ regex(time_spelling()) }},
        {{ ['day', 'clock', 'fraction', 'half', 'zone'].index(part) + 1 }}
    )
{%- endmacro %}

{% macro numeric_date_part(written, part) -%}
    regexp_extract({{ written }}, {{ regex(numeric_date_spelling()) }}, {{ ['first', 'mark', 'second', 'third'].index(part) + 1 }})
{%- endmacro %}

{% macro spark__numeric_dates(columns) -%}
    select
        {%- for part in ['first', 'mark', 'second', 'third'] %}
        {{ numeric_date_part('written', part) }} as {{ part }}{{ ',' if not loop.last }}
        {%- endfor %}
    from (select explode(array({{ columns | join(', ') }})) as written from file_text) as times
    where substr(written, 5, 1) <> '-' or substr(written, 8, 1) <> '-'
{%- endmacro %}

{% macro spark__with_moment(column, expression) -%}
    {%- set parts -%}
        named_struct(
            'day', {{ hyphenated(time_part(column, 'day')) }},
            {%- for part in ['clock', 'fraction', 'half', 'zone'] %}
            '{{ part }}', {{ time_part(column, part) }},
            {%- endfor %}
            'order', date_orders[{{ numeric_date_part(column, 'mark') }}]
        )
    {%- endset -%}
    {%- set found -%}
        named_struct(
            'moment', {{ day_of_parts() }} + {{ clock_of_parts() }},
            'zone', parts.zone,
            'order', parts.order,
            'first', cast({{ numeric_date_part(column, 'first') }} as int),
            'second', cast({{ numeric_date_part(column, 'second') }} as int)
        )
    {%- endset -%}
    {{ with_value('found', with_value('parts', parts, found), expression) }}
{%- endmacro %}

{# Spark's own formats read a year of two digits otherwise than DuckDB's, so the numbers are taken one by one. #}
{% macro day_of_parts() -%}
    {%- set months = 'january february march april may june july august september october november december'.split() -%}
    {%- set in_order -%}
        split(case
            {%- for condition, pattern, year_month_day in [
                ('true', '(\\d{4})-(\\d\\d?)-(\\d\\d?)', '\\1 \\2 \\3'),
                ('true', '(\\d{4})(\\d\\d)(\\d\\d)', '\\1 \\2 \\3'),
                ('true', '(\\d\\d?)(-?)([a-z]+)\\2(\\d+)', '\\4 \\3 \\1'),
                ('true', '([a-z]+)-(\\d\\d?)-(\\d+)', '\\3 \\1 \\2'),
                ("parts.order in ('dmy', 'both')", '(\\d\\d?)-(\\d\\d?)-(\\d+)', '\\3 \\2 \\1'),
                ('true', '(\\d\\d?)-(\\d\\d?)-(\\d+)', '\\3 \\1 \\2'),
            ] %}
            when {{ condition }} and {{ matches_whole('parts.day', pattern) }}
                then {{ replace_matches('parts.day', '^' ~ pattern ~ '$', year_month_day) }}
            {%- endfor %}
        end, ' ')
    {%- endset -%}
    {%- set day -%}
        try_make_timestamp_ntz(
            cast(ymd[0] as int) + case when length(ymd[0]) > 2 then 0 when ymd[0] < '69' then 2000 else 1900 end,
            case
                {%- for month in months %}
                when ymd[1] in ('{{ month[:3] }}', '{{ month }}') then {{ loop.index }}
                {%- endfor %}
                else cast(ymd[1] as int)
            end,
            cast(ymd[2] as int), 0, 0, 0
        )
    {%- endset -%}
    {{ with_value('ymd', in_order, day) }}
{%- endmacro %}

{% macro clock_of_parts() -%}
    {%- set numbers -%}
        transform(split(concat({{ replace_matches('parts.clock', '[:.]|(?<=\\d\\d)(?=\\d)(?=(?:\\d\\d){1,2}$)', ' ') }}, ' 0 0'), ' '), n -> cast(n as int))
    {%- endset -%}
    {%- set seconds -%}
        60 * hms[1] + hms[2] + 3600 * case
            when hms[1] > 59 or hms[2] > 59 then null
            when parts.half <> '' then case
                when hms[0] between 1 and 12 and not {{ matches('parts.clock', '\\d{4}') }}
                    then hms[0] % 12 + case parts.half when 'p' then 12 else 0 end
            end
            when length(parts.clock) > 2 and (hms[0] < 24 or hms[0] + hms[1] + hms[2] = 24) then hms[0]
        end
    {%- endset -%}
    interval 1 second * case when parts.clock = '' then 0 else {{ with_value('hms', numbers, seconds) }} end
    + interval 1 microsecond * cast(rpad(parts.fraction, 6, '0') as bigint)
{%- endmacro %}

{% macro spark__found_in_zone(zone) -%}
    convert_timezone('UTC', {{ text_literal(zone) }}, found.moment - interval 1 minute * case
        when found.zone in ('z', 'utc', 'gmt') then 0
        else cast(left(found.zone, 1) || '1' as int) * (
            60 * cast(substr(found.zone, 2, 2) as int) + cast('0' || replace(substr(found.zone, 4), ':', '') as int)
        )
    end)
{%- endmacro %}
