{{ config(materialized='table') }}

-- The staged rows of each table that core leaves out, by reason.
{{ count_drops(
    screened={
        'admissions': ref('stay_rows'),
        'icustays': ref('unit_stay_rows'),
        'transfers': ref('location_rows'),
        'chartevents': ref('chart_rows'),
        'labevents': ref('lab_rows'),
        'prescriptions': ref('drug_rows'),
        'noteevents': ref('note_rows'),
    },
    untimed={
        'patients': (ref('stg_patients'), 'subject_id'),
        'diagnoses_icd': (ref('stg_diagnoses_icd'), 'hadm_id'),
        'procedures_icd': (ref('stg_procedures_icd'), 'hadm_id'),
        'cptevents': (ref('stg_cptevents'), 'hadm_id'),
    },
) }}

union all

{{ count_observation_drops(already_counted=['chartevents', 'labevents', 'prescriptions']) }}
