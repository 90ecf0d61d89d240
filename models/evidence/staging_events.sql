{{ config(materialized='table') }}

-- Every time that a pressure injury was staged in the chart, in any wound slot.
-- "Not applicable", blanks and values that no seed maps are not events, and are never read as stage 0.
select
    skin.hadm_id,
    stays.admitted_at,
    skin.assessed_at as staged_at,
    {{ hours_between('stays.admitted_at', 'skin.assessed_at') }} as hours_since_admission,
    skin.stage,
    case skin.stage
        when 'stage 1' then 1
        when 'stage 2' then 2
        when 'stage 3' then 3
        when 'stage 4' then 4
    end as stage_number,
    skin.charted_value,
    skin.unit_stay_id,
    skin.wound_slot,
    skin.sites,
    skin.wound_types,
    skin.known_at
from {{ ref('skin_assessments') }} as skin
inner join {{ ref('stays') }} as stays on skin.hadm_id = stays.hadm_id
where skin.stage in ('stage 1', 'stage 2', 'stage 3', 'stage 4', 'deep tissue injury', 'unstageable', 'covered')
