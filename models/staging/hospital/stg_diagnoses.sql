with {{ typed_file('diagnoses') }},

coded as (
    select
        *,
        {{ read_code('code', is_diagnosis=true) }} as plain_code,
        regexp_extract(lower(icd_version), '^(?:icd)?[- ]?(9|10)(?:[.,]0|[- ]?cm)?$', 1) as stated_version,
        -- Only codes that start with E or V could be of either version.
        case
            when {{ matches('code', '^\\d') }} then '9'
            when {{ matches('code', '(?i)^[a-df-uw-z]') }} then '10'
        end as evident_version
    from file_rows
)

select
    stay_id as hadm_id,
    'ICD-' || case
        when stated_version = '' then {{ refuse_value('icd_version', 'is not a known version. Write 9 or 10') }}
        when stated_version <> evident_version
            then {{ refuse_value('code', 'is not of the icd_version beside it. Correct one of them') }}
        when {{ matches('plain_code', '[^A-Z0-9]|^.{9}') }}
            then {{ refuse_value('code', 'is not one code. Write each code on a row of its own, without words') }}
        else coalesce(
                stated_version,
                evident_version,
                case when {{ matches('plain_code', '^(V|E[089]\\d\\d)') }} then '9' else '10' end
            )
    end || '-CM' as code_system,
    -- 707 is no code, but it is what a spreadsheet makes of 707.0 and 707.00.
    case when plain_code = '707' then '7070' else plain_code end as code,
    {{ read_present_on_admission() }} as present_on_admission
from coded
