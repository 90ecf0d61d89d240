-- Every transfer, and why it is dropped if it is. A stay with no transfer into an ICU has its ICU stays instead.
-- The row that records a discharge has no end, and is no time on a unit.
select
    transfers.hadm_id,
    transfers.unit,
    transfers.is_icu as is_charted,
    transfers.entered_at,
    transfers.left_at,
    case
        when stays.hadm_id is null then 'no_stay'
        when transfers.entered_at is null then 'no_time'
    end as drop_reason
from {{ ref('stg_transfers') }} as transfers
left join {{ ref('stays') }} as stays on transfers.hadm_id = stays.hadm_id
where transfers.left_at is not null or transfers.is_icu

union all

select
    icu.hadm_id,
    icu.unit,
    true as is_charted,
    icu.entered_at,
    icu.left_at,
    null as drop_reason
from {{ ref('unit_stays') }} as icu
where
    not exists (
        select 1 from {{ ref('stg_transfers') }} as moves
        where moves.hadm_id = icu.hadm_id and moves.is_icu
    )
