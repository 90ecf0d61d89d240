-- Every stay, before any check.
select
    *,
    cast(null as integer) as oldest_age,
    cast(null as string) as admission_type,
    case when hadm_id is null then 'no_stay' end as drop_reason
from {{ ref('stg_stays') }}
