-- Vitals, assessments and lab results, each in the one unit that seeds/observation_names.csv gives for it.
select
    observations.hadm_id,
    observations.observed_at,
    observations.known_at,
    observations.name,
    (observations.value_number + units.add_first) * units.multiply_by as value_number,
    observations.value_text
from {{ ref('observation_rows') }} as observations
inner join {{ ref('known_units') }} as units
    on observations.name = units.name and observations.unit_key = units.unit_key
where observations.drop_reason is null
