-- Which units most often miss the Braden score in the first 24 h?
select
    unit,
    stays,
    round(100 * braden_share) as percent_with_braden,
    round(100 * skin_assessment_share) as percent_with_skin_assessment,
    is_intact_skin_recorded
from {{ ref('assessment_rates') }}
order by braden_share
