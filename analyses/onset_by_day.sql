-- How soon after admission do injuries appear? Day 1 is the first 24 h.
select
    ceil(onset_hours / 24) as day_of_stay,
    count(*) as cases
from {{ ref('case_list') }}
where definition = 'ehapi' and version = 2
group by day_of_stay
order by day_of_stay
