-- Stays and patients that are listed more than once. Any row here stops the build.
select
    table_name,
    column_name,
    repeated_id,
    row_count
from {{ ref('repeated_ids') }}
