{{ config(materialized='table') }}

-- The notes that hold a published keyword or a term. Most notes hold neither, and this one pass is all that
-- they cost. It needs no other file, so it runs while the chart is still being read.

{% set keyword = '(?i:\\b' ~ any_pattern_in(ref('v1_keywords')) ~ '\\b)' %}
{% set term = any_phrase(ref('note_phrases'), 'term_kind is not null') %}

select * from {{ ref('stg_notes') }}
where {{ matches('note_text', keyword ~ '|' ~ term) }}
