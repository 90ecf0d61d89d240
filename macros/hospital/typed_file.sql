{#
    Defines `file_rows`: a hospital file's rows of text, each with what only the whole file can settle (the order
    of day and month, and the decimal mark) and, for an event file, with the id of its stay as `stay_id`.
#}
{% macro typed_file(table, times=[], numbers=[]) -%}
file_text as {{ 'materialized' if target.type == 'duckdb' }} (
    select * from {{ source('hospital', table) }}
),

file_style as (
    select
        {{ day_month_orders(times) }} as date_orders,
        {{ decimal_mark(numbers) }} as decimal_mark
),
{% if table == 'stays' %}
file_rows as (
    select * from file_text cross join file_style
)
{%- else %}
{#- A spreadsheet strips the leading zeros of the files that it saves, so an id is also matched without them. #}
stay_ids as (
    select
        hadm_id as listed_id,
        trim(leading '0' from hadm_id) as bare_id
    from {{ ref('stg_stays') }}
    group by all
),

bare_ids as (
    select bare_id, min(listed_id) as only_id, count(*) as stays from stay_ids group by bare_id
),

identified as (
    select *, {{ read_text_id('hadm_id') }} as written_id from file_text
),

file_rows as (
    select
        identified.*,
        file_style.*,
        case
            when stay_ids.listed_id is not null then stay_ids.listed_id
            when bare_ids.stays > 1 then {{ refuse_value(
                'hadm_id', 'matches several stays that differ only in leading zeros. Save the column as text'
            ) }}
            else coalesce(bare_ids.only_id, identified.written_id)
        end as stay_id
    from identified
    cross join file_style
    left join stay_ids on identified.written_id = stay_ids.listed_id
    left join bare_ids on trim(leading '0' from identified.written_id) = bare_ids.bare_id
)
{%- endif %}
{%- endmacro %}
