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

    -- The first or second number of a date such as 31/01/2024; otherwise null.
    create or replace temp macro date_number(written, place) as try_cast(regexp_extract(
        written, '^(?:[A-Za-z]+,? )?(\d{1,2})[-/.] ?(\d{1,2})[-/.]', ['first', 'second']
    )[place] as int);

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
    create or replace temp macro read_moment(written, date_order) as list_transform(
        [time_parts(written)],
        lambda parts: {'moment': read_day(parts.day, date_order) + read_clock(parts), 'zone': parts.zone}
    );

    create or replace temp macro read_offset(zone) as to_minutes(case
        when zone in ('z', 'utc', 'gmt') then 0
        else cast(zone[1] || '1' as int) * (
            60 * cast(zone[2:3] as int) + cast('0' || replace(zone[4:], ':', '') as int)
        )
    end);
{% endmacro %}

{# dmy or mdy, from HAPI_DATE_ORDER or else from the file's dates; 'both' if they disagree, null if none tells. #}
{% macro day_month_order(columns) -%}
    {%- set stated = env_var('HAPI_DATE_ORDER', '') | lower -%}
    {%- if stated in ('dmy', 'mdy') or not columns %}any_value('{{ stated if columns }}'){% else -%}
    case
        when {{ exceeds_12(columns, 'first') }} and {{ exceeds_12(columns, 'second') }} then 'both'
        when {{ exceeds_12(columns, 'first') }} then 'dmy'
        when {{ exceeds_12(columns, 'second') }} then 'mdy'
    end
    {%- endif %}
{%- endmacro %}

{% macro exceeds_12(columns, place) -%}
    bool_or({% for column in columns %}date_number({{ column }}, '{{ place }}') > 12{{ ' or ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro read_local_time(column, keeps_offset=false) -%}
    {%- set zone = env_var('HAPI_TIME_ZONE', '') | replace("'", "''") -%}
    {%- set unreadable = refuse_value(column, 'is not a date or time' ~ (
        ' in the order that HAPI_DATE_ORDER gives' if env_var('HAPI_DATE_ORDER', '') else ''
    ) ~ '. Write it as 2024-01-31 14:05') -%}
    case
        when {{ column }} is null then null
        when is_iso({{ column }}) then coalesce(try_cast({{ column }} as timestamp), {{ unreadable }})
        when date_order = 'both' and date_number({{ column }}, 'second') > 12 then {{ refuse_value(
            column, 'has the month first, and other dates in the file have the day first. Write them all as 2024-01-31'
        ) }}
        when date_order is null and date_number({{ column }}, 'first') <> date_number({{ column }}, 'second')
            then {{ refuse_value(
                column, 'could have the day or the month first. Set HAPI_DATE_ORDER to dmy or mdy, or write it as 2024-01-31'
            ) }}
        else list_transform(read_moment({{ column }}, date_order), lambda found: case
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

{# What was recorded on a date, with no time, was known only by the end of it. #}
{% macro read_recorded_at() -%}
    {{ read_local_time('recorded_at') }} + case when has_clock(recorded_at) then interval 0 seconds else interval 86399 seconds end
{%- endmacro %}
