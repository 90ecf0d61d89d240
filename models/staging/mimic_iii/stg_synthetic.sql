select
    generator,
    seed,
    enrichment
from {{ source('mimic_iii', 'synthetic') }}
