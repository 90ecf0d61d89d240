{{ config(materialized='table') }}

-- Every stay labelled again with each of our departures from the paper undone. Each variant gets its own
-- copy of the stay, and the copies go through the definitions' own SQL, so no rule is written twice.
--
-- The authors' code settles a tie by row order, which is arbitrary. So ties are replayed in the orders that
-- give the extremes: wounds charted at one time are moved microseconds earlier to put them in that order.
-- depends_on: {{ ref('v1_keywords') }} {{ ref('label_reasons') }} {{ ref('source_coverage') }}

with variants as (
    select variant_rows.*
    from (
        values
        ('as_built', true, false, null),
        ('no_negation', false, false, null),
        ('dropped_rows_kept', true, true, null),
        ('no_negation_and_dropped_rows_kept', false, true, null),
        ('ties_lowest_first', true, false, 'lowest'),
        ('ties_highest_first', true, false, 'highest'),
        ('ties_deep_tissue_first', true, false, 'deep tissue injury')
    ) as variant_rows (variant, applies_negation, keeps_dropped_rows, first_in_tie)
),

stage_depths as (
    select depth_rows.*
    from (
        values
        ('stage 1', 1), ('stage 2', 2), ('stage 3', 3), ('deep tissue injury', 4), ('stage 4', 5),
        ('unstageable', 6), ('covered', 6)
    ) as depth_rows (stage, depth)
),

copies as (
    select
        variants.*,
        stays.hadm_id,
        concat(variants.variant, ' ', stays.hadm_id) as copy_id
    from {{ ref('stays') }} as stays
    cross join variants
),

replayed_stays as (
    select
        copies.copy_id as hadm_id,
        stays.subject_id,
        stays.admitted_at,
        stays.discharged_at,
        stays.age,
        stays.died_in_hospital,
        stays.admitting_diagnosis
    from {{ ref('stays') }} as stays
    inner join copies on stays.hadm_id = copies.hadm_id
),

replayed_skin_assessments as (
    select
        copies.copy_id as hadm_id,
        skin.assessed_at - interval 1 microsecond * case
            when copies.first_in_tie = 'lowest' then 6 - stage_depths.depth
            when copies.first_in_tie = 'highest' then stage_depths.depth
            when copies.first_in_tie = skin.stage then 1
            else 0
        end as assessed_at,
        skin.known_at,
        skin.stage,
        skin.charted_value,
        skin.unit_stay_id,
        skin.wound_slot,
        skin.sites,
        skin.wound_types
    from {{ ref('skin_rows') }} as skin
    inner join stage_depths on skin.stage = stage_depths.stage
    inner join copies on skin.hadm_id = copies.hadm_id
    where skin.drop_reason is null or (copies.keeps_dropped_rows and skin.assessed_at is not null)
),

replayed_notes as (
    select copies.copy_id as hadm_id
    from (
        select distinct
            hadm_id,
            drop_reason
        from {{ ref('note_rows') }}
    ) as notes
    inner join copies on notes.hadm_id = copies.hadm_id
    where notes.drop_reason is null or copies.keeps_dropped_rows
),

replayed_keyword_matches as (
    select
        copies.copy_id as hadm_id,
        keywords.written_at,
        keywords.is_followed_by_colon,
        case when copies.applies_negation then keywords.negation_cue end as negation_cue,
        case when not copies.keeps_dropped_rows then keywords.drop_reason end as drop_reason
    from {{ ref('keyword_matches') }} as keywords
    inner join copies on keywords.hadm_id = copies.hadm_id
    where keywords.written_at is not null
),

replayed_codes as (
    select
        copies.copy_id as hadm_id,
        codes.kind
    from {{ ref('codes') }} as codes
    inner join copies on codes.hadm_id = copies.hadm_id
),

{{ replay(
    [
        ref('staging_events'), ref('late_stages'), ref('admission_stage'), ref('discharge_stage'),
        ref('first_keywords'), ref('eligibility'), ref('stay_sources'),
        ref('ehapi', v=1), ref('cantrip', v=1), ref('cramer', v=1), ref('sotoodeh', v=1),
    ],
    inputs=['stays', 'skin_assessments', 'notes', 'keyword_matches', 'codes'],
) }}

select
    copies.variant,
    copies.hadm_id,
    sources.is_in_chart,
    sources.is_in_notes,
    sources.is_in_diagnosis_codes,
    sources.is_in_procedure_codes,
    ehapi.status as ehapi_v1,
    ehapi.evidence as ehapi_evidence,
    cantrip.status as cantrip_v1,
    cramer.status as cramer_v1,
    sotoodeh.status as sotoodeh_v1
from copies
inner join replayed_stay_sources as sources on copies.copy_id = sources.hadm_id
inner join replayed_ehapi_v1 as ehapi on copies.copy_id = ehapi.hadm_id
inner join replayed_cantrip_v1 as cantrip on copies.copy_id = cantrip.hadm_id
inner join replayed_cramer_v1 as cramer on copies.copy_id = cramer.hadm_id
inner join replayed_sotoodeh_v1 as sotoodeh on copies.copy_id = sotoodeh.hadm_id
