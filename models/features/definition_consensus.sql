-- Where the four published definitions agree. A stay that any of them excludes is no consensus stay.
with published_labels as (
    select
        labels.hadm_id,
        labels.label,
        definitions.display_order
    from {{ ref('all_labels') }} as labels
    inner join {{ ref('definitions') }} as definitions
        on labels.definition = definitions.definition and labels.version = definitions.version
    where definitions.is_published
)

select
    hadm_id,
    case when count(label) = count(*) and min(label) = max(label) then max(label) end as consensus_label,
    coalesce(sum(label), 0) between 1 and count(*) - 1 as is_disputed,
    cast(coalesce(sum(label * power(2, display_order - 1)), 0) as integer) as case_pattern
from published_labels
group by hadm_id
