-- One row for each source table. The columns about the build are the same on every row.
with dropped as (
    select
        table_name,
        cast(sum(row_count) as bigint) as rows_dropped
    from {{ ref('dropped_rows') }}
    group by table_name
)

select
    build.source,
    coverage.is_synthetic,
    not exists (select 1 from {{ build_record('pending_steps') }}) as is_finished,
    files.table_name,
    files.file_name,
    files.rows_read,
    coalesce(dropped.rows_dropped, 0) as rows_dropped,
    files.rows_read - coalesce(dropped.rows_dropped, 0) as rows_kept,
    build.build_id,
    build.started_at,
    (
        select md5({{ joined_in_order('seeds.checksum', "''", 'seeds.seed') }})
        from {{ build_record('seeds_loaded') }} as seeds
    ) as seeds_hash,
    (select max(marker.enrichment) from {{ ref('stg_synthetic') }} as marker) as enrichment
from {{ build_record('files_read') }} as files
cross join {{ build_record('latest_build') }} as build
cross join {{ ref('source_coverage') }} as coverage
left join dropped on files.table_name = dropped.table_name
where files.table_name <> 'synthetic'
