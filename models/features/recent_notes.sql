{{ config(materialized='table_function', parameters=['times']) }}

-- The notes that became known in the 24 hours before a time, joined in order. Without such a note, no row.
-- The published keywords are removed as in note_documents: a note that names an ulcer reports it, and predicts nothing.

{% set keyword = '(?i)\\b' ~ any_pattern_in(ref('v1_keywords')) ~ '\\b' %}

select
    wanted.hadm_id,
    wanted.predict_at,
    {{ replace_matches(paragraphs_in_order('notes.note_text', 'notes.known_at'), keyword, '[...]') }} as document
from (
    select distinct
        hadm_id,
        predict_at
    from query_table(times)
) as wanted
inner join {{ local_ref('notes') }} as notes on wanted.hadm_id = notes.hadm_id
where
    notes.known_at >= wanted.predict_at - interval 24 hours
    and notes.known_at < wanted.predict_at
    and notes.note_text is not null
group by wanted.hadm_id, wanted.predict_at
