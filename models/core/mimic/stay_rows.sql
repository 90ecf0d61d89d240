-- Every admission with its patient, before any check.
select
    admissions.hadm_id,
    admissions.subject_id,
    admissions.admitted_at,
    admissions.discharged_at,
    admissions.ed_arrived_at,
    admissions.ed_departed_at,
    patients.born_at,
    90 as oldest_age,  -- MIMIC moves the birth of anyone over 89 back by about 300 years
    patients.sex,
    admissions.is_flagged_as_died or admissions.died_at is not null as died_in_hospital,
    admissions.admitting_diagnosis,
    admissions.admission_type,
    admissions.ethnicity,
    admissions.insurance,
    cast(null as double) as planned_surgery_hours,
    cast(null as string) as malnutrition,
    cast(null as string) as diagnostic_category,
    case
        when admissions.hadm_id is null then 'no_stay'
        when admissions.needs_icu_stay and icu.hadm_id is null then 'no_icu_stay'
    end as drop_reason
from {{ ref('stg_admissions') }} as admissions
left join {{ ref('stg_patients') }} as patients on admissions.subject_id = patients.subject_id
left join (select distinct hadm_id from {{ ref('stg_unit_stays') }}) as icu on admissions.hadm_id = icu.hadm_id
