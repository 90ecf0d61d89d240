{{ config(materialized='table') }}

-- The staged rows of each table that core leaves out, by reason.
{{ count_drops(
    screened={
        'stays': ref('stay_rows'),
        'skin_assessments': ref('skin_rows'),
        'notes': ref('note_rows'),
        'unit_stays': ref('unit_stay_rows'),
        'observations': ref('observation_rows'),
    },
    untimed={'diagnoses': (ref('stg_diagnoses'), 'hadm_id')},
) }}

union all

{{ count_observation_drops(already_counted=['observations']) }}
