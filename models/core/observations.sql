-- Vitals, assessments, lab results and drugs, each in the one unit that seeds/observation_names.csv gives for it.
-- The `value_number` of a category, such as a diet, is its number in seeds/observation_words.csv.
select
    hadm_id,
    observed_at,
    known_at,
    name,
    value_number,
    value_text
from {{ ref('converted_observations') }}
where drop_reason is null and value_fault is null
