-- Every kept value of a stage item. `stage` is null where no seed maps the value.
select
    hadm_id,
    unit_stay_id,
    wound_slot,
    assessed_at,
    known_at,
    charted_value,
    stage,
    sites,
    wound_types,
    is_present_on_admission
from {{ ref('skin_rows') }}
where drop_reason is null
