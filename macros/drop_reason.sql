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
