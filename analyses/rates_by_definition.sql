-- How common is hospital-acquired pressure injury here, under each definition?
select
    definition,
    version,
    sum(label) as cases,
    count(label) as eligible_stays,
    round(100 * avg(label), 1) as cases_per_100_stays
from {{ ref('all_labels') }}
group by definition, version
order by definition, version
