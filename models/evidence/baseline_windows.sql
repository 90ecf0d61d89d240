-- The time that ehapi_v2 allows for finding the wounds that a patient arrived with. Its end is inside it.
-- It ends 24 h after admission. Where only the ICU is charted, it ends 24 h after the first ICU arrival if
-- that is later, because nobody could have charted a wound before.
with icu_arrivals as (
    select
        units.hadm_id,
        min(units.entered_at) as first_icu_at
    from {{ ref('unit_stays') }} as units
    cross join {{ ref('source_coverage') }} as coverage
    where coverage.charts_only_icu
    group by units.hadm_id
)

select
    stays.hadm_id,
    stays.admitted_at,
    greatest(stays.admitted_at, icu_arrivals.first_icu_at) + interval 24 hours as window_ends_at,
    coverage.charts_only_icu and icu_arrivals.hadm_id is null as is_never_charted
from {{ ref('stays') }} as stays
cross join {{ ref('source_coverage') }} as coverage
left join icu_arrivals on stays.hadm_id = icu_arrivals.hadm_id
