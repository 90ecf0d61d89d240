select
    generator,
    seed,
    enrichment
from {{ source(source_name(), 'synthetic') }}
