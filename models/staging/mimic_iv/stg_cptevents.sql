-- MIMIC-IV has no such table.
select
    cast(null as bigint) as hadm_id,
    'CPT' as code_system,
    cast(null as string) as code
where false
