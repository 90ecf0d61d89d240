{{ config(materialized='table_function', parameters=['cutoffs']) }}

-- A stay's notes that were written and known strictly before a time, joined in order. Without such a note, no row.
-- `cutoffs` names a table of hadm_id and predict_at:  select * from features.note_documents('my_times')
--
-- Every published keyword is removed, negated or not. That happens after joining, so that none forms across two
-- notes, and leaves "[...]", so that the words on either side cannot close up into a new one.

{% set keyword = '(?i)\\b' ~ any_pattern_in(ref('v1_keywords')) ~ '\\b' %}

with wanted as (
    select distinct
        hadm_id,
        predict_at
    from query_table(cutoffs)
),

joined as (
    select
        wanted.hadm_id,
        wanted.predict_at,
        count(*) as note_count,
        {{ paragraphs_in_order('notes.note_text', 'notes.written_at, notes.note_id') }} as note_texts
    from wanted
    -- Without the database's name, which changes with the file's.
    inner join {{ ref('notes').include(database=false) }} as notes on wanted.hadm_id = notes.hadm_id
    where notes.written_at < wanted.predict_at and notes.known_at < wanted.predict_at and notes.note_text is not null
    group by wanted.hadm_id, wanted.predict_at
)

select
    hadm_id,
    predict_at,
    note_count,
    {{ replace_matches('note_texts', keyword, '[...]') }} as document
from joined
