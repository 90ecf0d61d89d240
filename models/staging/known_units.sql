{{ config(materialized='view') }}

-- Every unit in which each observation may come, in lower case and without spaces. Empty means its own unit.
with spellings as (
    select
        observations.name,
        conversions.from_unit as unit,
        conversions.add_first,
        conversions.multiply_by
    from {{ ref('observation_names') }} as observations
    inner join {{ ref('unit_conversions') }} as conversions
        on
            coalesce(observations.unit, '') = coalesce(conversions.to_unit, '')
            and observations.name = coalesce(conversions.name, observations.name)

    union all

    select
        name,
        unit,
        0 as add_first,
        1 as multiply_by
    from {{ ref('observation_names') }}

    union all

    select
        name,
        '' as unit,
        0 as add_first,
        1 as multiply_by
    from {{ ref('observation_names') }}
)

select distinct
    name,
    {{ unit_key('unit') }} as unit_key,
    add_first,
    multiply_by
from spellings
