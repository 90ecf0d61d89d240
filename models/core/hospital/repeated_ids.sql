select
    'stays' as table_name,
    'hadm_id' as column_name,
    hadm_id as repeated_id,
    count(*) as row_count
from {{ ref('stg_stays') }}
where hadm_id is not null
group by hadm_id
having count(*) > 1
