{{ config(materialized='table') }}

-- Every assessment of a pressure injury, with the wound that it belongs to.
--
-- A wound is one slot of the chart within one ICU stay; in a hospital's own extract it is one wound id, or
-- else one site. Slots are filled afresh in each ICU stay, so a wound there continues the most recently seen
-- wound of an earlier ICU stay that shares a site with it.
--
-- Left out: a wound under its dressing, a mucosal injury, and a wound whose charted types do not include
-- "Pressure ulcer". These neither start nor end a wound.

with recursive assessments as (
    select
        *,
        bool_or(is_present_on_admission) over (partition by hadm_id, wound_slot) as is_marked_on_admission
    from {{ ref('skin_assessments') }}
    where wound_types is null or array_contains(wound_types, 'Pressure ulcer')
),

icu_stays as (
    select
        units.*,
        row_number() over in_order as icu_number,
        lead(units.entered_at) over in_order as next_entered_at
    from {{ ref('unit_stays') }} as units
    cross join {{ ref('source_coverage') }} as coverage
    where coverage.charts_only_icu
    window in_order as (partition by units.hadm_id order by units.entered_at, units.unit_stay_id nulls last)
),

-- A row that names no known ICU stay goes with the latest one to have begun, or else the first.
placed as (
    select
        skin.*,
        coalesce(named.icu_number, latest.icu_number, 1) as icu_number
    from assessments as skin
    left join icu_stays as named on skin.hadm_id = named.hadm_id and skin.unit_stay_id = named.unit_stay_id
    left join icu_stays as latest
        on
            skin.hadm_id = latest.hadm_id
            and skin.assessed_at >= latest.entered_at
            and (skin.assessed_at < latest.next_entered_at or latest.next_entered_at is null)
    where skin.stage in ('stage 1', 'stage 2', 'stage 3', 'stage 4', 'deep tissue injury', 'unstageable', 'healed')
),

events as (
    select
        *,
        dense_rank() over (partition by hadm_id order by icu_number, wound_slot nulls last) as slot_number
    from placed
),

slots as (
    select
        hadm_id,
        slot_number,
        icu_number,
        max(assessed_at) as last_seen_at,
        array_distinct(flatten({{ list_of('sites', 'sites is not null') }})) as sites
    from events
    group by hadm_id, slot_number, icu_number
),

earlier_slots as (
    select
        later.hadm_id,
        later.slot_number,
        earlier.slot_number as continues,
        row_number() over (
            partition by later.hadm_id, later.slot_number order by earlier.last_seen_at desc, earlier.slot_number asc
        ) as place
    from slots as later
    left join slots as earlier
        on
            later.hadm_id = earlier.hadm_id
            and later.icu_number > earlier.icu_number
            and {{ share_an_item('later.sites', 'earlier.sites') }}
),

-- Follows each wound from its first slot through any number of ICU stays.
wound_slots as (
    select
        hadm_id,
        slot_number,
        slot_number as first_slot
    from earlier_slots
    where continues is null

    union all

    select
        later.hadm_id,
        later.slot_number,
        wound_slots.first_slot
    from earlier_slots as later
    inner join wound_slots on later.hadm_id = wound_slots.hadm_id and later.continues = wound_slots.slot_number
    where later.place = 1
)

select
    events.hadm_id,
    dense_rank() over (partition by events.hadm_id order by wound_slots.first_slot) as wound_number,
    events.assessed_at,
    events.stage,
    events.unit_stay_id,
    events.wound_slot,
    events.sites,
    events.is_marked_on_admission,
    events.known_at
from events
inner join wound_slots on events.hadm_id = wound_slots.hadm_id and events.slot_number = wound_slots.slot_number
