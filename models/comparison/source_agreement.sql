-- The paper's Figure 1: the stays with any evidence, by exactly which sources hold it.
select
    concat_ws(
        ' + ',
        case when stays.is_in_chart then 'chart' end,
        case when stays.is_in_notes then 'notes' end,
        case when stays.is_in_diagnosis_codes then 'diagnosis codes' end,
        case when stays.is_in_procedure_codes then 'procedure codes' end
    ) as sources,
    stays.is_in_chart,
    stays.is_in_notes,
    stays.is_in_diagnosis_codes,
    stays.is_in_procedure_codes,
    count(*) as stays,
    count(*) / sum(count(*)) over () as share,
    coverage.is_synthetic
from {{ ref('stay_sources') }} as stays
cross join {{ ref('source_coverage') }} as coverage
where stays.is_in_chart or stays.is_in_notes or stays.is_in_diagnosis_codes or stays.is_in_procedure_codes
group by
    stays.is_in_chart, stays.is_in_notes, stays.is_in_diagnosis_codes, stays.is_in_procedure_codes,
    coverage.is_synthetic
