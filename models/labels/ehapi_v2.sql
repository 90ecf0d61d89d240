-- EHAPI, version 2: any one pressure injury that is new or worse at discharge.
--
-- Source: this project's revision of EHAPI. It is not the work of EHAPI's authors, and has had no clinical
-- validation.
--
-- Who is eligible: patients aged 15 or more who left hospital alive and, where only the ICU is charted, had an
-- ICU stay. A stay is excluded if a stage was charted with neither a wound id nor a site.
--
-- Who is a case: any wound is new or has worsened (evidence/wounds.sql) since the baseline window, which ends
-- 24 h after admission or after a later first ICU arrival (evidence/baseline_windows.sql). Failing that, a wound
-- first charted after 24 h but within the window may have begun at home or on a ward, and the stay is excluded.
--
-- Notes decide only if no wound is charted, and only affirmed mentions count (evidence/term_mentions.sql).
-- A mention in the admitting diagnosis or the window, or one that says present on admission, makes a control.
-- Otherwise a later mention that does not state stage 1 makes a case, if its note has a time. A note with only
-- a date is within the window if its whole day is.
--
-- What it cannot see: a wound that heals before discharge, one that begins within the window, and one that only
-- the notes describe in a patient who has another. It reads no codes.

with charted as (
    select
        hadm_id,
        bool_or(outcome = 'wound_unidentified') as has_unidentified_wound,
        bool_or(outcome = 'new_injury') as has_new_wound,
        bool_or(outcome = 'worsened') as has_worsened_wound,
        bool_or(outcome = 'onset_unobserved') as has_wound_of_unknown_onset,
        bool_or(outcome = 'not_worse') as has_wound_no_worse,
        bool_or(outcome = 'stage_1_at_discharge') as has_stage_1_wound,
        min(onset_at) as onset_at
    from {{ ref('wounds') }}
    group by hadm_id
),

mentions as (
    select
        mentions.*,
        coalesce(mentions.stage <> 'stage 1', true) as may_be_past_stage_1,
        case
            when mentions.is_admitting_diagnosis or mentions.is_present_on_admission then true
            when mentions.has_time then mentions.written_at <= windows.window_ends_at
            else mentions.written_at + interval 24 hours <= windows.window_ends_at
        end as is_on_admission
    from {{ ref('term_mentions') }} as mentions
    inner join {{ ref('baseline_windows') }} as windows on mentions.hadm_id = windows.hadm_id
    where mentions.assertion = 'affirmed'
),

noted as (
    select
        hadm_id,
        bool_or(is_on_admission) as is_noted_on_admission,
        bool_or(may_be_past_stage_1) as is_noted_past_stage_1,
        min(written_at) filter (where has_time and may_be_past_stage_1) as first_timed_at
    from mentions
    group by hadm_id
),

-- A note without a time can never make a case.
timing as (
    select count(*) > 0 as source_times_notes from {{ ref('notes') }}
    where has_time
),

decided as (
    select
        stays.subject_id,
        stays.hadm_id,
        case
            -- Excluded
            when not stays.source_has_chart and not timing.source_times_notes then 'no_evidence_source'
            when stays.ineligible_reason in ('not_discharged', 'invalid_stay_times', 'age_unknown')
                then stays.ineligible_reason
            when stays.age < 15 then 'under_age'
            when stays.died_in_hospital then 'died'
            when windows.is_never_charted then 'no_icu_stay'
            when charted.has_unidentified_wound then 'wound_unidentified'
            -- The chart decides
            when charted.has_new_wound then 'new_injury'  -- case
            when charted.has_worsened_wound then 'worsened'  -- case
            when charted.has_wound_of_unknown_onset then 'onset_unobserved'  -- excluded
            when charted.has_wound_no_worse then 'not_worse'
            when charted.has_stage_1_wound then 'stage_1_at_discharge'
            when charted.hadm_id is not null then 'healed'
            -- The notes decide
            when noted.is_noted_on_admission then 'present_on_admission'
            when noted.first_timed_at is not null then 'note_mention'  -- case
            when noted.is_noted_past_stage_1 then 'onset_unobserved'  -- excluded
            when noted.hadm_id is not null then 'only_stage_1'
            else 'no_evidence'
        end as reason,
        coalesce(charted.onset_at, noted.first_timed_at) as onset_at,
        case when charted.hadm_id is null then 'note' else 'chart' end as evidence
    from {{ ref('eligibility') }} as stays
    cross join timing
    inner join {{ ref('baseline_windows') }} as windows on stays.hadm_id = windows.hadm_id
    left join charted on stays.hadm_id = charted.hadm_id
    left join noted on stays.hadm_id = noted.hadm_id
)

select
    decided.subject_id,
    decided.hadm_id,
    'ehapi' as definition,
    2 as version,
    reasons.status,
    reasons.label,
    decided.reason,
    case when reasons.status = 'case' then decided.onset_at end as onset_at,
    case when reasons.status = 'case' then decided.evidence end as evidence
from decided
left join {{ ref('label_reasons') }} as reasons on decided.reason = reasons.reason
