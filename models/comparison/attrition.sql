-- Where each definition's stays go: first the exclusions, in the order they are applied, then cases and controls.
with counts as (
    select
        labels.definition,
        labels.version,
        reasons.step as reason_order,
        labels.status,
        labels.reason,
        reasons.meaning,
        count(*) as stays
    from {{ ref('all_labels') }} as labels
    inner join {{ ref('label_reasons') }} as reasons on labels.reason = reasons.reason
    group by labels.definition, labels.version, reasons.step, labels.status, labels.reason, reasons.meaning
)

select
    counts.definition,
    counts.version,
    row_number() over in_order as step,
    counts.status,
    counts.reason,
    counts.meaning,
    counts.stays,
    cast(
        sum(counts.stays) over (partition by counts.definition, counts.version) - sum(counts.stays) over in_order
        as bigint
    ) as stays_remaining,
    coverage.is_synthetic
from counts
cross join {{ ref('source_coverage') }} as coverage
window in_order as (partition by counts.definition, counts.version order by counts.reason_order)
