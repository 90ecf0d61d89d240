-- Vitals, assessments, lab results, drugs and surgery, dropped ones too, in the unit in which they were charted.
{% for table, rows, items in [
    ('chartevents', 'chart_rows', 'mimic_chart_items'), ('labevents', 'lab_rows', 'mimic_lab_items')
] %}
    select
        '{{ table }}' as table_name,
        events.hadm_id,
        events.charted_at as observed_at,
        events.known_at,
        items.name,
        coalesce(events.value_number, {{ try_read('events.value_text', 'double') }}) as value_number,
        events.value_text,
        items.unit_key,
        events.drop_reason
    from {{ ref(rows) }} as events
    inner join (
        -- Without `distinct` DuckDB works out the unit's key after the join, for each event.
        select distinct
            item_id,
            name,
            {{ unit_key('unit') }} as unit_key
        from {{ ref(items) }}
    ) as items on events.item_id = items.item_id

    union all
{% endfor %}

-- An order gives a row for each day that it ran, so that no row tells when it will end.
select
    'prescriptions' as table_name,
    hadm_id,
    observed_at,
    observed_at as known_at,
    name,
    1 as value_number,
    null as value_text,
    '' as unit_key,
    drop_reason
from (
    select
        *,
        {{ every_day('started_at', 'ended_at') }} as observed_at
    from {{ ref('drug_rows') }}
    where drop_reason is null
) as drug_days

union all

select
    'procedureevents' as table_name,
    events.hadm_id,
    events.started_at as observed_at,
    greatest(events.started_at, events.stored_at) as known_at,
    items.name,
    1 as value_number,
    null as value_text,
    '' as unit_key,
    case
        when items.name is null then 'unused_item'
        else {{ drop_reason('events.started_at', 'events.is_error') }}
    end as drop_reason
from {{ ref('stg_procedureevents') }} as events
left join {{ ref('mimic_procedure_items') }} as items on events.item_id = items.item_id
left join {{ ref('stays') }} as stays on events.hadm_id = stays.hadm_id
