-- The stays whose status under ehapi_v2 differs from that under ehapi_v1, and why.
with wounds as (
    select
        hadm_id,
        count(*) as wounds,
        min(first_seen_at) as first_seen_at
    from {{ ref('wounds') }}
    group by hadm_id
)

select
    pairs.subject_id,
    pairs.hadm_id,
    pairs.status_a as v1_status,
    pairs.reason_a as v1_reason,
    pairs.status_b as v2_status,
    pairs.reason_b as v2_reason,
    case
        when pairs.status_a = 'excluded' then 'v2 keeps stays without a note or admitted for an injury'
        when pairs.reason_b = 'no_icu_stay' then 'nothing is charted outside the ICU'
        when pairs.reason_b = 'wound_unidentified' then 'the wounds cannot be told apart'
        when pairs.reason_b = 'onset_unobserved' then 'the record cannot show when the injury began'
        when pairs.reason_b = 'no_evidence_source' then 'there is no chart and no note with a time'
        when pairs.reason_b in ('new_injury', 'worsened') and wounds.wounds > 1 then 'v2 follows each wound by itself'
        when pairs.reason_b in ('new_injury', 'worsened') then 'v2 takes the baseline from this wound alone'
        when pairs.reason_a = 'note_mention' and wounds.wounds > 0 then 'a charted wound overrules the notes'
        when 'note_mention' in (pairs.reason_a, pairs.reason_b) then 'v2 reads more terms, and reads them in context'
        when wounds.wounds is null then 'what was staged was covered, or was another kind of wound'
        when pairs.reason_b = 'not_worse' then 'no pressure injury ended worse than its own baseline'
        else 'every pressure injury had healed or was stage 1 when last seen'
    end as why,
    pairs.explanation,
    coalesce(wounds.wounds, 0) as wounds,
    wounds.first_seen_at as first_wound_at,
    pairs.admission_stage as v1_admission_stage,
    pairs.discharge_stage as v1_discharge_stage
from {{ ref('disagreements') }} as pairs
left join wounds on pairs.hadm_id = wounds.hadm_id
where pairs.definition_a = 'ehapi_v1' and pairs.definition_b = 'ehapi_v2'
