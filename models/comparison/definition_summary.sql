-- The paper's Table 1: each definition's eight dimensions, with this build's counts.
with counts as (
    select
        definition,
        version,
        count(*) filter (where status = 'case') as cases,
        count(*) filter (where status = 'control') as controls,
        count(*) filter (where status = 'excluded') as excluded,
        avg(label) as rate
    from {{ ref('all_labels') }}
    group by definition, version
)

select
    definitions.*,
    coalesce(counts.cases, 0) as cases,
    coalesce(counts.controls, 0) as controls,
    coalesce(counts.excluded, 0) as excluded,
    counts.rate,
    coverage.is_synthetic
from {{ ref('definitions') }} as definitions
cross join {{ ref('source_coverage') }} as coverage
left join counts on definitions.definition = counts.definition and definitions.version = counts.version
