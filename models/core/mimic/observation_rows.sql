-- Vitals, assessments and lab results, dropped ones too, in the unit in which they were charted.
{% for rows, items in [('chart_rows', 'mimic_chart_items'), ('lab_rows', 'mimic_lab_items')] %}
    select
        events.hadm_id,
        events.charted_at as observed_at,
        events.known_at,
        items.name,
        events.value_number,
        events.value_text,
        items.unit_key,
        events.drop_reason
    from {{ ref(rows) }} as events
    inner join (
        select
            item_id,
            name,
            {{ unit_key('unit') }} as unit_key
        from {{ ref(items) }}
    ) as items on events.item_id = items.item_id
    {{ 'union all' if not loop.last }}
{% endfor %}
