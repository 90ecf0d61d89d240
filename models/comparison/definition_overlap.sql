-- The paper's Figure 4: the cases of any published definition, by exactly which of the four call them one.
with cases as (
    select
        ehapi_v1 = 'case' as is_ehapi_case,
        cantrip_v1 = 'case' as is_cantrip_case,
        cramer_v1 = 'case' as is_cramer_case,
        sotoodeh_v1 = 'case' as is_sotoodeh_case
    from {{ ref('stay_statuses') }}
    where 'case' in (ehapi_v1, cantrip_v1, cramer_v1, sotoodeh_v1)
)

select
    concat_ws(
        ' + ',
        case when cases.is_ehapi_case then 'ehapi' end,
        case when cases.is_cantrip_case then 'cantrip' end,
        case when cases.is_cramer_case then 'cramer' end,
        case when cases.is_sotoodeh_case then 'sotoodeh' end
    ) as definitions,
    cases.is_ehapi_case,
    cases.is_cantrip_case,
    cases.is_cramer_case,
    cases.is_sotoodeh_case,
    count(*) as stays,
    count(*) / sum(count(*)) over () as share,
    coverage.is_synthetic
from cases
cross join {{ ref('source_coverage') }} as coverage
group by
    cases.is_ehapi_case, cases.is_cantrip_case, cases.is_cramer_case, cases.is_sotoodeh_case,
    coverage.is_synthetic
