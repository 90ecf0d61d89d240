-- Which of the four sources hold evidence of a pressure injury, for every stay, whatever its timing.
with charted as (
    select distinct hadm_id from {{ ref('staging_events') }}
),

coded as (
    select
        hadm_id,
        bool_or(kind = 'diagnosis') as has_diagnosis,
        bool_or(kind = 'procedure') as has_procedure
    from {{ ref('codes') }}
    group by hadm_id
)

select
    stays.hadm_id,
    charted.hadm_id is not null as is_in_chart,
    keywords.hadm_id is not null as is_in_notes,
    coalesce(coded.has_diagnosis, false) as is_in_diagnosis_codes,
    coalesce(coded.has_procedure, false) as is_in_procedure_codes
from {{ ref('stays') }} as stays
left join charted on stays.hadm_id = charted.hadm_id
left join {{ ref('first_keywords') }} as keywords on stays.hadm_id = keywords.hadm_id
left join coded on stays.hadm_id = coded.hadm_id
