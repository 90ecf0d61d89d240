{{ config(materialized='table', pre_hook='{{ refuse_repeated_ids() }}') }}

-- One row for every hospital stay, whether or not it has ended.
-- Every label comes through here, so a bad file stops the build before any label is touched:
-- depends_on: {{ ref('repeated_ids') }} {{ ref('staged_tables') }}

with stays_with_age as (
    select
        *,
        least(ed_arrived_at, admitted_at) as arrived_at,
        year(admitted_at) - year(born_at) - case
            when month(admitted_at) * 100 + day(admitted_at) < month(born_at) * 100 + day(born_at) then 1
            else 0
        end as completed_years
    from {{ ref('stay_rows') }}
    where drop_reason is null
)

select
    hadm_id,
    subject_id,
    admitted_at,
    discharged_at,
    ed_arrived_at,
    ed_departed_at,
    case when completed_years > oldest_age then oldest_age else completed_years end as age,
    sex,
    died_in_hospital,
    admitting_diagnosis,
    admission_type,
    ethnicity,
    insurance,
    planned_surgery_hours,
    malnutrition,
    diagnostic_category,
    -- A row dated outside these limits belongs to another stay or is a slip, and is dropped.
    arrived_at - interval 24 hours as record_starts_at,
    discharged_at + interval 24 hours as record_ends_at
from stays_with_age
