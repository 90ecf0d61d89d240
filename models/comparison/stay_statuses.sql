-- The definitions side by side, one row for each stay.
select
    subject_id,
    hadm_id,
    max(status) filter (where definition = 'ehapi' and version = 1) as ehapi_v1,
    max(status) filter (where definition = 'cantrip' and version = 1) as cantrip_v1,
    max(status) filter (where definition = 'cramer' and version = 1) as cramer_v1,
    max(status) filter (where definition = 'sotoodeh' and version = 1) as sotoodeh_v1,
    max(status) filter (where definition = 'ehapi' and version = 2) as ehapi_v2,
    max(status) filter (where definition = 'cms826' and version = 1) as cms826_v1
from {{ ref('all_labels') }}
group by subject_id, hadm_id
