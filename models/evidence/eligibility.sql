{{ config(materialized='table') }}

-- The exclusions that all four published definitions share. Each adds its own minimum age.
--
-- Where we depart from the paper: a stay needs a note only when some stay of the source has one,
-- so that a source without notes still gets labels from its chart.

{% set names_an_injury = '(?i)\\b(?:decub|' ~ any_pattern_in(ref('v1_keywords')) ~ '\\b)' %}

with stays_with_notes as (
    select distinct hadm_id from {{ ref('notes') }}
),

screened as (
    select
        stays.subject_id,
        stays.hadm_id,
        stays.admitted_at,
        stays.age,
        stays.died_in_hospital,
        coverage.has_chart as source_has_chart,
        coverage.has_notes as source_has_notes,
        coverage.has_diagnoses as source_has_diagnoses,
        case
            when stays.discharged_at is null then 'not_discharged'
            when stays.admitted_at is null or stays.discharged_at <= stays.admitted_at then 'invalid_stay_times'
            when stays.age is null then 'age_unknown'
            -- A published keyword, or a word that starts with "decub". Negation is not looked at.
            when {{ matches('stays.admitting_diagnosis', names_an_injury) }} then 'admitted_for_injury'
            when coverage.has_notes and stays_with_notes.hadm_id is null then 'no_notes'
        end as ineligible_reason
    from {{ ref('stays') }} as stays
    cross join {{ ref('source_coverage') }} as coverage
    left join stays_with_notes on stays.hadm_id = stays_with_notes.hadm_id
)

select
    *,
    ineligible_reason is null as is_eligible
from screened
