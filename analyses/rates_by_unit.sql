-- Which units have the most injuries for their patient days, and how sure is that?
select
    unit,
    cases,
    round(charted_days) as charted_days,
    round(per_1000_days, 1) as per_1000_days,
    round(per_1000_days_low, 1) as at_least,
    round(per_1000_days_high, 1) as at_most
from {{ ref('unit_rates') }}
where definition = 'ehapi' and version = 2
order by per_1000_days desc nulls last
