-- Cases for every 1,000 patient days in each calendar month, with the limits of a u chart.
-- A case belongs to the month of its onset or, if it has only a code, of its discharge. A stay that has not
-- ended has no label yet, so the latest months are incomplete.
-- It is empty for MIMIC, whose dates are shifted by a different amount for each patient.
with labelled as (
    select
        labels.definition,
        labels.version,
        labels.label,
        stays.admitted_at,
        stays.discharged_at,
        date_trunc('month', greatest(
            least(labels.onset_at, stays.discharged_at), stays.admitted_at
        )) as case_month
    from {{ ref('all_labels') }} as labels
    inner join {{ ref('stays') }} as stays on labels.hadm_id = stays.hadm_id
    where labels.status <> 'excluded' and {{ source_name() == 'hospital' }}
),

stay_months as (
    select
        *,
        {{ each_month('admitted_at', 'discharged_at') }} as month_starts_at
    from labelled
),

months as (
    select
        definition,
        version,
        cast(month_starts_at as date) as month,
        count(*) filter (where label = 1 and case_month = month_starts_at) as cases,
        sum({{ hours_between(
            'greatest(admitted_at, month_starts_at)', 'least(discharged_at, month_starts_at + interval 1 month)'
        ) }}) / 24 as patient_days
    from stay_months
    group by definition, version, month_starts_at
),

centred as (
    select
        *,
        1000 / nullif(patient_days, 0) as scale,
        1000 * sum(cases) over all_months / sum(patient_days) over all_months as centre_line
    from months
    window all_months as (partition by definition, version)
)

select
    centred.definition,
    centred.version,
    centred.month,
    centred.cases,
    centred.patient_days,
    centred.cases * centred.scale as per_1000_days,
    centred.centre_line,
    greatest(centred.centre_line - 3 * sqrt(centred.centre_line * centred.scale), 0) as lower_limit,
    centred.centre_line + 3 * sqrt(centred.centre_line * centred.scale) as upper_limit,
    coverage.is_synthetic
from centred
cross join {{ ref('source_coverage') }} as coverage
