{{ config(materialized='table') }}

-- The diagnosis and procedure codes that point to a pressure injury (seeds/pressure_injury_codes.csv).
-- Codes have no time. ICD-9 707.1x is a leg ulcer of another cause, and is left out.
with all_codes as (
    select
        hadm_id,
        code_system,
        code,
        present_on_admission
    from {{ ref('diagnoses') }}

    union all

    select
        hadm_id,
        code_system,
        code,
        null as present_on_admission
    from {{ ref('procedures') }}
)

select distinct
    all_codes.hadm_id,
    listed.kind,
    all_codes.code_system,
    all_codes.code,
    all_codes.present_on_admission,
    listed.meaning
from all_codes
inner join {{ ref('pressure_injury_codes') }} as listed
    on
        all_codes.code_system = listed.code_system
        and length(all_codes.code) >= length(listed.first_code)
        and left(all_codes.code, length(listed.first_code)) between listed.first_code and listed.last_code
