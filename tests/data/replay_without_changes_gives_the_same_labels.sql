select
    hadm_id,
    ehapi_v1,
    cantrip_v1,
    cramer_v1,
    sotoodeh_v1
from {{ ref('stay_statuses') }}

except

select
    hadm_id,
    ehapi_v1,
    cantrip_v1,
    cramer_v1,
    sotoodeh_v1
from {{ ref('replayed_stays') }}
where variant = 'as_built'
