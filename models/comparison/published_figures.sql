{{ config(materialized='table') }}

-- The paper's counts beside this build's, and what our departures from the paper do to each.
-- The two can be compared only on the full MIMIC-III v1.4.

with replayed as (
    select
        *,
        variant = 'as_built' or variant like 'ties%' as is_tie_order
    from {{ ref('replayed_stays') }}
),

-- EHAPI and Cramer each settle their own ties, so any order for one can meet any order for the other.
outcomes as (
    select
        stays.hadm_id,
        case when stays.variant = other.variant then stays.variant else 'ties_mixed' end as variant,
        stays.is_tie_order,
        stays.is_in_chart,
        stays.is_in_notes,
        stays.is_in_diagnosis_codes,
        stays.is_in_procedure_codes,
        stays.ehapi_v1,
        stays.ehapi_evidence,
        stays.cantrip_v1,
        other.cramer_v1,
        stays.sotoodeh_v1
    from replayed as stays
    inner join replayed as other on stays.hadm_id = other.hadm_id
    where
        stays.variant = other.variant
        or (stays.is_tie_order and other.is_tie_order and stays.cramer_v1 <> other.cramer_v1)
),

stays as (
    select
        *,
        sum(cast(is_tie_order as integer)) over (partition by hadm_id) as tie_orders,
        cast(is_in_chart as integer) + cast(is_in_notes as integer)
        + cast(is_in_diagnosis_codes as integer) + cast(is_in_procedure_codes as integer) as source_count,
        cast(ehapi_v1 = 'case' as integer) + cast(cantrip_v1 = 'case' as integer)
        + cast(cramer_v1 = 'case' as integer) + cast(sotoodeh_v1 = 'case' as integer) as case_count
    from outcomes
),

counted_stays as (
    select
        figures.figure,
        stays.variant,
        stays.hadm_id,
        stays.is_tie_order,
        stays.tie_orders
    from stays
    cross join {{ ref('published_counts') }} as figures
    where
        case figures.figure
            when 'any_evidence' then stays.source_count > 0
            when 'in_chart' then stays.is_in_chart
            when 'in_procedure_codes' then stays.is_in_procedure_codes
            when 'chart_only' then stays.is_in_chart and stays.source_count = 1
            when 'notes_only' then stays.is_in_notes and stays.source_count = 1
            when 'all_four_sources' then stays.source_count = 4
            when 'ehapi_cases' then stays.ehapi_v1 = 'case'
            when 'ehapi_by_keyword' then stays.ehapi_evidence like '%note%'
            when 'ehapi_by_keyword_alone' then stays.ehapi_evidence = 'note'
            when 'cantrip_cases' then stays.cantrip_v1 = 'case'
            when 'cantrip_cohort' then stays.cantrip_v1 <> 'excluded'
            when 'case_under_any' then stays.case_count > 0
            when 'case_under_all' then stays.case_count = 4
            when 'control_under_all'
                then
                    stays.ehapi_v1 = 'control' and stays.cantrip_v1 = 'control'
                    and stays.cramer_v1 = 'control' and stays.sotoodeh_v1 = 'control'
            when 'ehapi_and_cantrip' then stays.ehapi_v1 = 'case' and stays.cantrip_v1 = 'case'
            when 'ehapi_and_cramer' then stays.ehapi_v1 = 'case' and stays.cramer_v1 = 'case'
            when 'ehapi_and_sotoodeh' then stays.ehapi_v1 = 'case' and stays.sotoodeh_v1 = 'case'
            when 'ehapi_only' then stays.ehapi_v1 = 'case' and stays.case_count = 1
            when 'cantrip_only' then stays.cantrip_v1 = 'case' and stays.case_count = 1
        end
),

-- Whether each stay is counted in each figure, under each variant.
memberships as (
    select
        figure,
        hadm_id,
        bool_or(variant = 'as_built') as as_built,
        bool_or(variant = 'no_negation') as without_negation,
        bool_or(variant = 'dropped_rows_kept') as with_dropped_rows,
        bool_or(variant = 'no_negation_and_dropped_rows_kept') as with_both_undone,
        bool_or(is_tie_order) as in_some_tie_order,
        count(*) filter (where is_tie_order) = max(tie_orders) as in_every_tie_order
    from counted_stays
    group by figure, hadm_id
)

select
    figures.figure,
    figures.meaning,
    figures.published,
    count(*) filter (where stays.as_built) as this_build,
    count(*) filter (where stays.as_built) - figures.published as difference,
    count(*) filter (where stays.as_built <> stays.without_negation) as stays_moved_by_negation,
    count(*) filter (where stays.in_some_tie_order <> stays.in_every_tie_order) as stays_moved_by_ties,
    count(*) filter (where stays.as_built <> stays.with_dropped_rows) as stays_moved_by_dropped_rows,
    count(*) filter (where stays.without_negation) as without_negation,
    count(*) filter (where stays.with_dropped_rows) as with_dropped_rows,
    count(*) filter (where stays.with_both_undone) as without_negation_with_dropped_rows,
    count(*) filter (where stays.in_every_tie_order) as fewest_under_ties,
    count(*) filter (where stays.in_some_tie_order) as most_under_ties,
    coverage.is_synthetic,
    figures.display_order
from {{ ref('published_counts') }} as figures
cross join {{ ref('source_coverage') }} as coverage
left join memberships as stays on figures.figure = stays.figure
group by figures.figure, figures.meaning, figures.published, figures.display_order, coverage.is_synthetic
