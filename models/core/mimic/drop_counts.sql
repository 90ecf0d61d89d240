{{ config(materialized='table') }}

-- The staged rows of each table that core leaves out, by reason.
with staged_rows as (
    select
        'admissions' as table_name,
        drop_reason
    from {{ ref('stay_rows') }}
    union all
    select
        'chartevents' as table_name,
        drop_reason
    from {{ ref('chart_rows') }}
    union all
    select
        'labevents' as table_name,
        drop_reason
    from {{ ref('lab_rows') }}
    union all
    select
        'noteevents' as table_name,
        drop_reason
    from {{ ref('note_rows') }}
    union all
    select
        'patients' as table_name,
        'no_stay' as drop_reason
    from {{ ref('stg_patients') }} as patients
    where not exists (
            select 1 from {{ ref('stays') }} as stays
            where stays.subject_id = patients.subject_id
        )
    union all
    select
        'icustays' as table_name,
        case when stays.hadm_id is null then 'no_stay' when icu.entered_at is null then 'no_time' end as drop_reason
    from {{ ref('stg_icustays') }} as icu
    left join {{ ref('stays') }} as stays on icu.hadm_id = stays.hadm_id
    {% for table in ['diagnoses_icd', 'procedures_icd', 'cptevents'] %}
        union all
        select
            '{{ table }}' as table_name,
            'no_stay' as drop_reason
        from {{ ref('stg_' ~ table) }} as codes
        where not exists (
                select 1 from {{ ref('stays') }} as stays
                where stays.hadm_id = codes.hadm_id
            )
    {% endfor %}
)

select
    table_name,
    drop_reason,
    count(*) as row_count
from staged_rows
where drop_reason is not null
group by table_name, drop_reason
