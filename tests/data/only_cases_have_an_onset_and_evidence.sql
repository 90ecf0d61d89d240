select
    hadm_id,
    definition,
    version
from {{ ref('all_labels') }}
where
    (status = 'case') <> (coalesce(evidence, '') <> '')
    -- A code has no time.
    or (evidence is distinct from 'code' and (status = 'case') <> (onset_at is not null))
    or label is distinct from case status when 'case' then 1 when 'control' then 0 end
