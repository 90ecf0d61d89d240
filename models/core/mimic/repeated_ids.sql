-- A stay comes out twice if it is listed twice, or if its patient is.
select
    'admissions' as table_name,
    'hadm_id' as column_name,
    hadm_id as repeated_id,
    count(*) as row_count
from {{ ref('stg_admissions') }}
where hadm_id is not null
group by hadm_id
having count(*) > 1

union all

select
    'patients' as table_name,
    'subject_id' as column_name,
    subject_id as repeated_id,
    count(*) as row_count
from {{ ref('stg_patients') }}
where subject_id is not null
group by subject_id
having count(*) > 1
