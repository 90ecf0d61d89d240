{{ config(materialized='table') }}

-- One row for each skin assessment, dropped ones too. A wound is known by its id, or else by its site.

{% set says_nothing = "('not applicable', 'n/a', 'none', 'unknown', '-')" %}
{% set pressure_injury = '(?i)pressure|decub|bed.?sore|deep tissue|^(ha)?p[iu]$|^s?dtp?i$|^mdrpi$' %}
{% set other_wound = '(?i)\\b(non|not)\\b|nonpressure|negative.pressure' %}

with described as (
    select
        *,
        case when lower(site) not in {{ says_nothing }} then lower({{ on_one_line('site') }}) end as plain_site,
        case
            when lower(wound_type) in {{ says_nothing }} then null
            when {{ matches('wound_type', other_wound) }} then {{ on_one_line('wound_type') }}
            when {{ matches('wound_type', pressure_injury) }} then 'Pressure ulcer'
            else {{ on_one_line('wound_type') }}
        end as plain_type
    from {{ ref('stg_skin_assessments') }}
)

select
    skin.hadm_id,
    cast(null as bigint) as unit_stay_id,
    coalesce(skin.wound_id, skin.plain_site) as wound_slot,
    skin.assessed_at,
    greatest(skin.assessed_at, skin.recorded_at) as known_at,
    skin.charted_value,
    skin.stage,
    -- Lists of one, as neither can hold a line break.
    split(skin.plain_site, chr(10)) as sites,
    split(skin.plain_type, chr(10)) as wound_types,
    skin.is_present_on_admission,
    {{ drop_reason('skin.assessed_at') }} as drop_reason
from described as skin
left join {{ ref('stays') }} as stays on skin.hadm_id = stays.hadm_id
