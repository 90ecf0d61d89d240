-- Every stay, before any check.
select
    *,
    cast(null as integer) as oldest_age,
    cast(null as string) as admission_type,
    -- A spreadsheet's closing "Total" row has neither a patient nor an admission.
    case when hadm_id is null or (subject_id is null and admitted_at is null) then 'no_stay' end as drop_reason
from {{ ref('stg_stays') }}
