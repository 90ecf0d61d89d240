-- Each unit's cases under each definition, for every 100 stays and every 1,000 charted days.
-- A case belongs to the unit that the patient was on at its onset. The stays are the cases and controls that
-- spent any time on the unit, and the days are all of that time. The rates are not adjusted for risk.
-- A unit whose chart the source lacks has no rate, and nor have the cases that cannot be placed on a unit.
with exposure as (
    select
        labels.definition,
        labels.version,
        times.unit,
        count(distinct times.hadm_id) as stays,
        sum(times.days) filter (where times.is_charted) as charted_days
    from {{ ref('all_labels') }} as labels
    inner join {{ ref('unit_times') }} as times on labels.hadm_id = times.hadm_id
    where labels.status <> 'excluded'
    group by labels.definition, labels.version, times.unit
),

onsets as (
    select
        definition,
        version,
        unit_at_onset as unit,
        count(*) as cases
    from {{ ref('case_list') }}
    group by definition, version, unit_at_onset
),

counts as (
    select
        coalesce(exposure.definition, onsets.definition) as definition,
        coalesce(exposure.version, onsets.version) as version,
        exposure.unit,
        coalesce(onsets.cases, 0) as cases,
        exposure.stays,
        exposure.charted_days,
        case when exposure.charted_days > 0 then 100 end as per_100,
        1000 / nullif(exposure.charted_days, 0) as per_1000_days
    from exposure
    full join onsets
        on exposure.definition = onsets.definition and exposure.version = onsets.version and exposure.unit = onsets.unit
)

-- The linter cannot parse DuckDB's lambda of two arguments, which the limits use.
-- noqa: disable=PRS,LT02,AL05
select
    counts.definition,
    counts.version,
    counts.unit,
    counts.cases,
    counts.stays,
    counts.charted_days,
    counts.per_100 * counts.cases / counts.stays as per_100_stays,
    counts.per_100 * {{ share_limit('low', 'counts.cases', 'counts.stays') }} as per_100_stays_low,
    counts.per_100 * {{ share_limit('high', 'counts.cases', 'counts.stays') }} as per_100_stays_high,
    counts.per_1000_days * counts.cases as per_1000_days,
    counts.per_1000_days * {{ count_limit('low', 'counts.cases') }} as per_1000_days_low,
    counts.per_1000_days * {{ count_limit('high', 'counts.cases') }} as per_1000_days_high,
    coverage.is_synthetic
from counts
cross join {{ ref('source_coverage') }} as coverage
