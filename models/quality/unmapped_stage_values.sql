-- Charted stage values that seeds/stage_values.csv does not list. They are not staging events.
select
    charted_value,
    count(*) as row_count,
    count(distinct hadm_id) as stays,
    array_sort(array_agg(distinct hadm_id)) as hadm_ids
from {{ ref('skin_assessments') }}
where stage is null
group by charted_value
