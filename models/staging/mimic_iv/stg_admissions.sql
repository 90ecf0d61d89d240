select
    {{ read_id('hadm_id') }} as hadm_id,
    {{ read_id('subject_id') }} as subject_id,
    {{ read_time('admittime') }} as admitted_at,
    {{ read_time('dischtime') }} as discharged_at,
    {{ read_time('edregtime') }} as ed_arrived_at,
    {{ read_time('edouttime') }} as ed_departed_at,
    {{ read_time('deathtime') }} as died_at,
    {{ read_flag('hospital_expire_flag') }} as is_flagged_as_died,
    cast(null as string) as admitting_diagnosis,
    admission_type,
    race as ethnicity,
    insurance,
    true as needs_icu_stay  -- most of its admissions never reach the ICU, where alone skin is charted
from {{ source('mimic_iv', 'admissions') }}
