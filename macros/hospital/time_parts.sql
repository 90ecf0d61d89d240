{# How DuckDB takes a written time apart for read_local_time.sql. Its strptime reads the parts. #}

{% macro define_time_readers() %}
    {{ return(adapter.dispatch('define_time_readers', 'hapi')()) }}
{% endmacro %}

{% macro default__define_time_readers() %}
    create or replace temp macro time_parts(written) as regexp_extract(
        {{ plain_time('written') }},
        '{{ time_spelling() }}',
        ['day', 'clock', 'fraction', 'half', 'zone']
    );

    create or replace temp macro numeric_date(written) as regexp_extract(
        written, '{{ numeric_date_spelling() }}', ['first', 'mark', 'second', 'third']
    );

    create or replace temp macro hyphenated(day) as {{ hyphenated('day') }};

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

{# The day, clock, fraction, half or zone of time_spelling(), or an empty text. #}
{% macro time_part(written, part) -%}
    {{ adapter.dispatch('time_part', 'hapi')(written, part) }}
{%- endmacro %}

{% macro default__time_part(written, part) -%}
    time_parts({{ written }})['{{ part }}']
{%- endmacro %}

{# A query for the first, mark, second and third of numeric_date_spelling(), for the times in these columns. #}
{% macro numeric_dates(columns) -%}
    {{ adapter.dispatch('numeric_dates', 'hapi')(columns) }}
{%- endmacro %}

{% macro default__numeric_dates(columns) -%}
    select unnest(numeric_date(written))
    from (select unnest([{{ columns | join(', ') }}]) as written from file_text) as times
    where substr(written, 5, 1) <> '-' or substr(written, 8, 1) <> '-'
{%- endmacro %}

{# The value of an expression in which `found` has the column's moment, zone, date order, and first and second number. #}
{% macro with_moment(column, expression) -%}
    {{ adapter.dispatch('with_moment', 'hapi')(column, expression) }}
{%- endmacro %}

{% macro default__with_moment(column, expression) -%}
    list_transform(read_moment({{ column }}, date_orders), lambda found: {{ expression }})[1]
{%- endmacro %}

{% macro found_in_zone(zone) -%}
    {{ adapter.dispatch('found_in_zone', 'hapi')(zone) }}
{%- endmacro %}

{% macro default__found_in_zone(zone) -%}
    timezone({{ text_literal(zone) }}, timezone('UTC', found['moment'] - read_offset(found['zone'])))
{%- endmacro %}
