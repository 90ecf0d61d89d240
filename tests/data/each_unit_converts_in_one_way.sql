-- A unit that is listed twice in seeds/unit_conversions.csv would double its observations.
select
    name,
    unit_key
from {{ ref('known_units') }}
group by name, unit_key
having count(*) > 1
