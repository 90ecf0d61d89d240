{# Why a timed row is dropped, or null. The query left-joins `stays`, which sets the limits of each record. #}
{% macro drop_reason(happened_at, is_error='false') -%}
    case
        when {{ is_error }} then 'flagged_as_error'
        when stays.hadm_id is null then 'no_stay'
        when {{ happened_at }} is null then 'no_time'
        when {{ happened_at }} < stays.record_starts_at then 'before_arrival'
        when {{ happened_at }} > stays.record_ends_at then 'after_discharge'
    end
{%- endmacro %}

{# `screened` tables carry a drop_reason; a row of an `untimed` one is dropped if no stay has its key. #}
{% macro count_drops(screened, untimed) -%}
select table_name, drop_reason, count(*) as row_count
from (
    {%- for table, relation in screened.items() %}
    select '{{ table }}' as table_name, drop_reason from {{ relation }}
    union all
    {%- endfor %}
    {%- for table, (relation, key) in untimed.items() %}
    select '{{ table }}' as table_name, 'no_stay' as drop_reason from {{ relation }} as staged
    where not exists (select 1 from {{ ref('stays') }} as stays where stays.{{ key }} = staged.{{ key }})
    {{ 'union all' if not loop.last }}
    {%- endfor %}
) as staged_rows
where drop_reason is not null
group by table_name, drop_reason
{%- endmacro %}

{# Rows that are dropped for their value. Those of the `already_counted` tables count here for nothing else. #}
{% macro count_observation_drops(already_counted) -%}
select table_name, coalesce(drop_reason, value_fault) as drop_reason, count(*) as row_count
from {{ ref('converted_observations') }}
where
    (drop_reason is null and value_fault is not null)
    or (drop_reason is not null and table_name not in ('{{ already_counted | join("', '") }}'))
group by table_name, coalesce(drop_reason, value_fault)
{%- endmacro %}
