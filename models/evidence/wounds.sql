{{ config(materialized='table') }}

-- One row for each pressure injury in the chart (see wound_events), and what became of it.
--
-- New: first charted after the baseline window, and last seen at stage 2 or more, as a deep tissue injury or
-- as unstageable.
--
-- Worsened: charted within the window, and last seen after it at stage 2 or more and above its highest stage
-- in the window, with deep tissue injury as 3 and unstageable as 5. Those two hide a wound's depth, and showing
-- it is not worsening. So if the wound was either in the window, the first numbered stage that follows is part
-- of its baseline, and only a higher numbered stage is worse.
--
-- A wound that is marked present on admission is never new, and its first event is its baseline.

with scored as (
    select
        *,
        stage in ('deep tissue injury', 'unstageable') as hides_depth,
        case stage
            when 'healed' then 0
            when 'stage 1' then 1
            when 'stage 2' then 2
            when 'stage 3' then 3
            when 'deep tissue injury' then 3
            when 'stage 4' then 4
            when 'unstageable' then 5
        end as score
    from {{ ref('wound_events') }}
),

ranked as (
    select
        scored.*,
        windows.admitted_at,
        windows.window_ends_at,
        scored.score - case when scored.hides_depth then 0.5 else 0 end as severity,  -- stage 3 wins a tie
        case
            when scored.is_marked_on_admission then scored.assessed_at = min(scored.assessed_at) over wound
            else scored.assessed_at <= windows.window_ends_at
        end as is_at_baseline,
        row_number() over (
            partition by scored.hadm_id, scored.wound_number, scored.assessed_at
            order by scored.score desc, scored.hides_depth asc, scored.sites asc nulls last, scored.wound_slot asc
        ) as place
    from scored
    inner join {{ ref('baseline_windows') }} as windows on scored.hadm_id = windows.hadm_id
    window wound as (partition by scored.hadm_id, scored.wound_number)
),

-- Of several stages charted for one wound at one time, the highest counts.
events as (
    select
        *,
        min(case when is_at_baseline and hides_depth then assessed_at end) over wound as hidden_at
    from ranked
    where place = 1
    window wound as (partition by hadm_id, wound_number)
),

with_baseline as (
    select
        *,
        case
            when hidden_at is null then is_at_baseline
            when hides_depth then false
            else
                is_at_baseline or assessed_at = min(
                    case when assessed_at > hidden_at and not hides_depth and stage <> 'healed' then assessed_at end
                ) over wound
        end as sets_baseline
    from events
    window wound as (partition by hadm_id, wound_number)
),

compared as (
    select
        *,
        assessed_at > window_ends_at and score >= 2 and case
            when not bool_or(is_at_baseline) over wound then true
            when hidden_at is not null and hides_depth then false
            else score > max(case when sets_baseline then score end) over wound
        end as is_harm
    from with_baseline
    window wound as (partition by hadm_id, wound_number)
),

summaries as (
    select
        hadm_id,
        wound_number,
        min_by(wound_slot, assessed_at) as wound_slot,
        array_sort(array_distinct(flatten({{ list_of('sites', 'sites is not null') }}))) as sites,
        min(assessed_at) as first_seen_at,
        max(assessed_at) as last_seen_at,
        coalesce(
            max_by(stage, severity) filter (where sets_baseline), max_by(stage, severity) filter (where is_at_baseline)
        ) as baseline_stage,
        max_by(stage, severity) as worst_stage,
        max_by(stage, assessed_at) as last_stage,
        bool_or(is_marked_on_admission) as is_marked_on_admission,
        min(assessed_at) > min(admitted_at) + interval 24 hours as is_first_seen_late,
        max_by(coalesce(is_harm, false), assessed_at) and min(wound_slot) is not null as ends_in_harm,
        min(assessed_at) filter (where is_harm) as first_harm_at
    from compared
    group by hadm_id, wound_number
)

select
    hadm_id,
    wound_number,
    wound_slot,
    {{ joined('sites', ', ') }} as site,
    first_seen_at,
    last_seen_at,
    baseline_stage,
    worst_stage,
    last_stage,
    is_marked_on_admission,
    case
        when wound_slot is null then 'wound_unidentified'  -- these rows may be of several wounds
        when ends_in_harm and baseline_stage is null then 'new_injury'
        when ends_in_harm then 'worsened'
        when last_stage = 'healed' then 'healed'
        when last_stage = 'stage 1' then 'stage_1_at_discharge'
        when is_first_seen_late and not is_marked_on_admission then 'onset_unobserved'
        else 'not_worse'
    end as outcome,
    case when ends_in_harm then first_harm_at end as onset_at,
    first_harm_at
from summaries
