-- A hospital's extract has no procedure codes: no definition reads them.
select
    cast(null as string) as hadm_id,
    cast(null as string) as code_system,
    cast(null as string) as code
where false
