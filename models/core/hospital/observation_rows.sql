-- Every staged observation, and why it is dropped if it is.
select
    'observations' as table_name,
    observations.hadm_id,
    observations.observed_at,
    greatest(observations.observed_at, observations.recorded_at) as known_at,
    observations.name,
    observations.value_number,
    observations.value_text,
    observations.unit_key,
    {{ drop_reason('observations.observed_at') }} as drop_reason
from {{ ref('stg_observations') }} as observations
left join {{ ref('stays') }} as stays on observations.hadm_id = stays.hadm_id
