{{ config(materialized='table') }}

-- One row: which kinds of evidence this source has at all. A file with no usable row counts as absent.
select
    false as charts_only_icu,
    false as uses_proxies,
    exists(select 1 from {{ ref('skin_assessments') }}) as has_chart,
    exists(select 1 from {{ ref('diagnoses') }}) as has_diagnoses,
    exists(select 1 from {{ ref('notes') }}) as has_notes,
    exists(select 1 from {{ ref('stg_synthetic') }}) as is_synthetic
