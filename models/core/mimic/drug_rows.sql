-- Every staged drug order with its class, and why it is dropped if it is.
-- The route keeps out eye drops, creams and the epinephrine in a local anaesthetic.
select
    orders.hadm_id,
    drugs.name,
    orders.started_at,
    greatest(orders.started_at, least(coalesce(orders.ended_at, orders.started_at), stays.record_ends_at)) as ended_at,
    case when drugs.name is null then 'unused_item' else {{ drop_reason('orders.started_at') }} end as drop_reason
from {{ ref('stg_prescriptions') }} as orders
left join {{ ref('mimic_drugs') }} as drugs
    on
        orders.first_word = drugs.first_word
        and (
            orders.route like 'IV%' or orders.route = 'PB'
            or (drugs.counts_by_mouth and orders.route in ('PO', 'NG', 'PO/NG', 'ORAL'))
        )
left join {{ ref('stays') }} as stays on orders.hadm_id = stays.hadm_id
