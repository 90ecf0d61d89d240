-- The stays whose status under a published definition changes when one of our departures is undone.
with statuses as (
    {% for label_view in ['ehapi_v1', 'cantrip_v1', 'cramer_v1', 'sotoodeh_v1'] %}
        select
            variant,
            hadm_id,
            '{{ label_view }}' as label_view,
            {{ label_view }} as status
        from {{ ref('replayed_stays') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select distinct
    built.hadm_id,
    built.label_view,
    case
        when undone.variant = 'no_negation' then 'negation'
        when undone.variant = 'dropped_rows_kept' then 'dropped_rows'
        else 'ties'
    end as departure,
    built.status,
    undone.status as status_if_undone
from statuses as built
inner join statuses as undone
    on built.hadm_id = undone.hadm_id and built.label_view = undone.label_view and built.status <> undone.status
where built.variant = 'as_built' and undone.variant <> 'no_negation_and_dropped_rows_kept'
