-- Which cases would a count from billing codes miss?
select
    cases.hadm_id,
    cases.evidence,
    cases.stage,
    cases.site
from {{ ref('case_list') }} as cases
inner join {{ ref('stay_sources') }} as sources on cases.hadm_id = sources.hadm_id
where cases.definition = 'ehapi' and cases.version = 2 and not sources.is_in_diagnosis_codes
order by cases.hadm_id
