{{ config(materialized='table') }}

-- One row: which kinds of evidence this source has at all. MIMIC always has a chart and diagnosis codes.
select
    true as charts_only_icu,
    true as uses_proxies,  -- it has no nursing needs score, MUST or dietitian's diagnosis
    true as has_chart,
    true as has_diagnoses,
    exists(select 1 from {{ ref('notes') }}) as has_notes,
    exists(select 1 from {{ ref('stg_synthetic') }}) as is_synthetic
