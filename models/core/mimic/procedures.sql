with coded_procedures as (
    select * from {{ ref('stg_procedures_icd') }}
    union all
    select * from {{ ref('stg_cptevents') }}
)

select
    hadm_id,
    code_system,
    code
from coded_procedures
where hadm_id in (select stays.hadm_id from {{ ref('stays') }} as stays)
