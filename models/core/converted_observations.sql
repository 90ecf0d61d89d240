-- Every observation in its one unit, with words turned into numbers, and what is wrong with its value if anything is.
with scales as (
    select
        names.name,
        names.kind = 'text' as is_category,
        names.lowest,
        names.highest,
        names.step,
        units.unit_key,
        units.add_first,
        units.multiply_by
    from {{ ref('observation_names') }} as names
    inner join {{ ref('known_units') }} as units on names.name = units.name
),

-- Without the hint, Spark would bring all the rows of one name, such as every heart rate, to one task.
converted as (
    select /*+ broadcast(scales) */
        observations.*,
        scales.lowest,
        scales.highest,
        scales.step,
        case
            when words.number is not null then words.number
            when not scales.is_category then (observations.value_number + scales.add_first) * scales.multiply_by
            when observations.value_text is not null then 0
        end as converted_number,
        scales.is_category
    from {{ ref('observation_rows') }} as observations
    left join scales on observations.name = scales.name and observations.unit_key = scales.unit_key
    left join {{ ref('observation_words') }} as words
        on
            observations.name = words.name
            and case
                when scales.is_category or observations.value_number is null then lower(observations.value_text)
            end = lower(words.charted_value)
)

select
    table_name,
    hadm_id,
    observed_at,
    known_at,
    name,
    converted_number as value_number,
    value_text,
    drop_reason,
    case
        when converted_number is null then case when is_category then 'no_value' else 'not_a_number' end
        when converted_number not between lowest and highest then 'impossible_value'
        when step is not null and converted_number % step <> 0 then 'impossible_value'
    end as value_fault
from converted
