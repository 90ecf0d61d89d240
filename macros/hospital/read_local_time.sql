{# Dates and times as people and spreadsheets write them. DuckDB's strptime reads the parts. #}

{% macro define_time_readers() %}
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
    {% set spelling = '^' ~ weekday ~ '(' ~ dates | join('|') ~ ')(?:(?:[t:_]|,? (?:at )?)(' ~ clock
        ~ ')(?:[.,](\\d+))? ?(?:([ap])\\.? ?m\\.?)? ?(z|utc|gmt|[-+]\\d\\d(?::?\\d\\d)?)?)?$' %}

    create or replace temp macro time_parts(written) as regexp_extract(
        -- 202401311405 has nothing between its date and its time.
        regexp_replace(regexp_replace(lower(written), '[\s\pZ]+', ' ', 'g'), '^(\d{8})(\d{4})', '\1 \2'),
        '{{ spelling }}',
        ['day', 'clock', 'fraction', 'half', 'zone']
    );

    create or replace temp macro is_iso(written) as
    regexp_full_match(written, '[12]\d{3}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d+)?)?');

    create or replace temp macro has_clock(written) as
    case when is_iso(written) then true else time_parts(written).clock <> '' end;

    create or replace temp macro has_short_year(written) as not regexp_matches(time_parts(written).day, '\d{4}');

    -- The parts of a date such as 31/01/2024. They are empty for any other kind.
    create or replace temp macro numeric_date(written) as regexp_extract(
        written, '^(?:[A-Za-z]+,? )?(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?(\d+)', ['first', 'mark', 'second', 'third']
    );

    create or replace temp macro hyphenated(day) as replace(
        regexp_replace(regexp_replace(day, '(\d)(?:st|nd|rd|th)', '\1'), '[-/., ]+', '-', 'g'), 'sept-', 'sep-'
    );

    create or replace temp macro read_day(day, date_order) as case
        when regexp_matches(day, '^\d{4}') then try_strptime(hyphenated(day), ['%Y-%m-%d', '%Y%m%d'])
        when regexp_matches(day, '[a-z]') then try_strptime(hyphenated(day), [
            {%- for month in ['%b', '%B'] %}{% for y in ['%y', '%Y'] %}
            '%d-{{ month }}-{{ y }}', '%d{{ month }}{{ y }}', '{{ month }}-%d-{{ y }}',
            {%- endfor %}{% endfor %}
        ])
        when date_order in ('dmy', 'both') then try_strptime(hyphenated(day), ['%d-%m-%y', '%d-%m-%Y'])
        else try_strptime(hyphenated(day), ['%m-%d-%y', '%m-%d-%Y'])
    end;

    create or replace temp macro read_clock(parts) as case
        when parts.clock = '' then timestamp '1900-01-01'
        when parts.half <> ''
            then try_strptime(replace(parts.clock, '.', ':') || parts.half || 'm', ['%I:%M:%S%p', '%I:%M%p', '%I%p'])
        when regexp_full_match(parts.clock, '24[:.]?00([:.]?00)?') then timestamp '1900-01-02'
        when length(parts.clock) > 2
            then try_strptime(replace(parts.clock, '.', ':'), ['%H:%M:%S', '%H:%M', '%H%M', '%H%M%S'])
    end - timestamp '1900-01-01' + to_microseconds(cast(rpad(parts.fraction, 6, '0') as bigint));

    -- The lambda names the parts: a macro would find them again at each use.
    create or replace temp macro read_moment(written, date_orders) as list_transform(
        [{'time': time_parts(written), 'date': numeric_date(written)}],
        lambda parts: {
            'moment': read_day(parts['time']['day'], date_orders[parts['date']['mark']]) + read_clock(parts['time']),
            'zone': parts['time']['zone'],
            'order': date_orders[parts['date']['mark']],
            'first': try_cast(parts['date']['first'] as int),
            'second': try_cast(parts['date']['second'] as int)
        }
    );

    create or replace temp macro read_offset(zone) as to_minutes(case
        when zone in ('z', 'utc', 'gmt') then 0
        else cast(zone[1] || '1' as int) * (
            60 * cast(zone[2:3] as int) + cast('0' || replace(zone[4:], ':', '') as int)
        )
    end);
{% endmacro %}

{#
    The order of day and month for each mark (/ . -), since columns with different marks were written by different
    programs: dmy or mdy, from HAPI_DATE_ORDER or else from the file's dates; 'both' if they disagree; 'ymd' if the
    first number varies less than the last, as a year would; null if nothing tells.
#}
{% macro day_month_orders(columns) -%}
    {%- set stated = env_var('HAPI_DATE_ORDER', '') | lower -%}
    {%- if not columns %}null
    {%- elif stated in ('dmy', 'mdy') %}map(['/', '.', '-'], {{ [stated] * 3 }})
    {%- else -%}
    (
        select map(list(mark), list(date_order))
        from (
            select
                mark,
                case
                    when max(first::int) > 12 and max(second::int) > 12 then 'both'
                    when max(second::int) > 12 then 'mdy'
                    when max(third::double) <= 31 and count(distinct first) < count(distinct third) then 'ymd'
                    when max(first::int) > 12 then 'dmy'
                end as date_order
            from (
                select unnest(numeric_date(written))
                from (select unnest([{{ columns | join(', ') }}]) as written from file_text) as times
                where substr(written, 5, 1) <> '-' or substr(written, 8, 1) <> '-'
            ) as dates
            where mark <> ''
            group by mark
        ) as marks
    )
    {%- endif %}
{%- endmacro %}

{% macro read_local_time(column, keeps_offset=false) -%}
    {%- set zone = env_var('HAPI_TIME_ZONE', '') | replace("'", "''") -%}
    {%- set unreadable = refuse_value(column, 'is not a date or time' ~ (
        ' in the order that HAPI_DATE_ORDER gives' if env_var('HAPI_DATE_ORDER', '') else ''
    ) ~ '. Write it as 2024-01-31 14:05') -%}
    case
        when {{ column }} is null then null
        -- Databases write this for a stay that has not ended.
        when starts_with({{ column }}, '9999-') then null
        when is_iso({{ column }}) then coalesce(try_cast({{ column }} as timestamp), {{ unreadable }})
        else list_transform(read_moment({{ column }}, date_orders), lambda found: case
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
            else timezone('{{ zone }}', timezone('UTC', found['moment'] - read_offset(found['zone'])))
            {%- else %}
            else {{ refuse_value(
                column, "has a UTC offset. Set HAPI_TIME_ZONE to the hospital's zone, such as America/New_York"
            ) }}
            {%- endif %}
        end)[1]
    end
{%- endmacro %}

{# What happened or was recorded on a date, with no time, was known only by the end of it. #}
{% macro read_recorded_at(happened_at=none) -%}
    greatest(
        {%- if happened_at %}
        case when not has_clock({{ happened_at }}) then {{ read_local_time(happened_at) }} + interval 86399 seconds end,
        {%- endif %}
        {{ read_local_time('recorded_at') }} + case when has_clock(recorded_at) then interval 0 seconds else interval 86399 seconds end
    )
{%- endmacro %}
