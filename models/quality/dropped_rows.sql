-- Every row that was read and not kept, by table and reason.
with reasons as (
    select
        table_name,
        drop_reason,
        row_count
    from {{ ref('drop_counts') }}

    union all

    select
        table_name,
        'blank_row' as drop_reason,
        blank_rows as row_count
    from {{ build_record('files_read') }}

    union all

    select
        files.table_name,
        'unused_item' as drop_reason,
        files.rows_read - files.blank_rows - staged.rows_staged as row_count
    from {{ build_record('files_read') }} as files
    inner join {{ ref('staged_tables') }} as staged on files.table_name = staged.table_name
)

select
    table_name,
    drop_reason,
    cast(sum(row_count) as bigint) as row_count
from reasons
where row_count <> 0
group by table_name, drop_reason
