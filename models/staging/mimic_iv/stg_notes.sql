-- MIMIC-IV's notes are not read: it has no nursing notes, and a discharge summary would make every old ulcer look late.
select
    cast(null as bigint) as note_id,
    cast(null as bigint) as hadm_id,
    cast(null as date) as charted_on,
    cast(null as timestamp) as charted_at,
    cast(null as timestamp) as stored_at,
    cast(null as string) as category,
    false as is_error,
    cast(null as string) as note_text
where false
