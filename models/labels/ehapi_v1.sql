-- EHAPI, version 1: a pressure injury that is new or worse at discharge.
--
-- Source: Sotoodeh and colleagues, 2023 (doi 10.2196/40672), with its gaps filled from the authors' code.
--
-- Who is eligible: patients aged 15 or more who left hospital alive, were not admitted for a pressure
-- injury, and have a note (evidence/eligibility.sql).
--
-- Who is a case: the stage at discharge is 2 or more and above the stage at admission; or the first
-- keyword that counts in the notes is later than 24 h after admission. Everyone else is a control.
--
-- What it cannot see: it follows one stage for the whole patient, so it misses a new wound beside an old
-- one. An ulcer that came from home looks new if it was unstageable on admission or was first charted late,
-- as after days on a ward. It reads "risk of pressure ulcer" as an ulcer, and takes no stage from notes.
--
-- Where we depart from the paper:
--   * Where its prose and code differ we follow the code. The prose has "the last stage above 2", any
--     keyword after 24 h, unstageable on admission as 0, and "aged <15".
--   * Of several wounds charted at one time the highest counts; the code takes whichever row comes first.
--   * Negated keywords do not count; the paper says so, but its code has no negation.
--   * Rows flagged as errors, or dated more than 24 h outside the stay, are dropped.
--   * Age is completed years at this admission, and no note is required of a source that has none.

with first_worse_stages as (
    select
        late.hadm_id,
        min(late.staged_at) as first_worse_at
    from {{ ref('late_stages') }} as late
    inner join {{ ref('admission_stage') }} as admission on late.hadm_id = admission.hadm_id
    where late.discharge_scale >= 2 and late.discharge_scale > admission.admission_stage
    group by late.hadm_id
),

staged_stays as (
    select distinct hadm_id from {{ ref('staging_events') }}
),

findings as (
    select
        stays.*,
        admission.admission_stage,
        discharge.discharge_stage,
        first_worse_stages.first_worse_at,
        keywords.first_keyword_at,
        staged_stays.hadm_id is not null as was_staged,
        discharge.discharge_stage >= 2 and discharge.discharge_stage > admission.admission_stage as is_new_or_worse,
        keywords.first_keyword_at > stays.admitted_at + interval 24 hours as is_first_keyword_late
    from {{ ref('eligibility') }} as stays
    inner join {{ ref('admission_stage') }} as admission on stays.hadm_id = admission.hadm_id
    inner join {{ ref('discharge_stage') }} as discharge on stays.hadm_id = discharge.hadm_id
    left join first_worse_stages on stays.hadm_id = first_worse_stages.hadm_id
    left join staged_stays on stays.hadm_id = staged_stays.hadm_id
    left join {{ ref('first_keywords') }} as keywords on stays.hadm_id = keywords.hadm_id
),

decided as (
    select
        subject_id,
        hadm_id,
        case
            -- Excluded
            when not source_has_chart and not source_has_notes then 'no_evidence_source'
            when not is_eligible then ineligible_reason
            when age < 15 then 'under_age'
            when died_in_hospital then 'died'  -- no discharge stage exists
            -- Case
            when is_new_or_worse and admission_stage = 0 then 'new_injury'
            when is_new_or_worse then 'worsened'
            when is_first_keyword_late then 'note_mention'
            -- Control
            when discharge_stage >= 2 then 'not_worse'
            when discharge_stage = 1 then 'stage_1_at_discharge'
            when was_staged or first_keyword_at is not null then 'present_on_admission'
            else 'no_evidence'
        end as reason,
        least(
            case when is_new_or_worse then first_worse_at end,
            case when is_first_keyword_late then first_keyword_at end
        ) as onset_at,
        concat_ws(
            ', ', case when is_new_or_worse then 'chart' end, case when is_first_keyword_late then 'note' end
        ) as evidence
    from findings
)

select
    decided.subject_id,
    decided.hadm_id,
    'ehapi' as definition,
    1 as version,
    reasons.status,
    reasons.label,
    decided.reason,
    case when reasons.status = 'case' then decided.onset_at end as onset_at,
    case when reasons.status = 'case' then decided.evidence end as evidence
from decided
left join {{ ref('label_reasons') }} as reasons on decided.reason = reasons.reason
