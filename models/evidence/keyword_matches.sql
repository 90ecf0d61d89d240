{{ config(materialized='table') }}

-- Every published keyword (seeds/v1_keywords.csv) in every note, dropped notes too, under the fixed v1 rule.
-- A keyword counts unless:
--   * a colon follows it directly, as in the heading of a form; or
--   * a negation cue (seeds/v1_negation_cues.csv) stands before it, with at most four words
--     and none of . ! ? ; between them. "Non-blanchable", "patient's" and "s/p" are one word each.

{% set keyword = '(?i)\\b' ~ any_pattern_in(ref('v1_keywords')) ~ '\\b' %}
{% set cue = any_pattern_in(ref('v1_negation_cues')) %}
{% set word = "[\\pL\\pN_]+(?:['’/-][\\pL\\pN_]+)*" %}
{% set gap = '[^\\pL\\pN_.!?;]+' %}
{% set cue_in_reach = '(?is)^(?:.*[^\\pL\\pN_])?(' ~ cue ~ ')(?:' ~ gap ~ word ~ '){0,4}' ~ gap ~ '$' %}

with notes_with_keyword as (
    select
        *,
        {{ row_key('hadm_id', 'written_at, note_id') }} as note_key
    from {{ ref('picked_note_rows') }}
    where {{ matches('note_text', keyword) }}
),

pieces as (
    select
        note_key,
        note_id,
        hadm_id,
        written_at,
        has_time,
        known_at,
        category,
        drop_reason,
        {{ split_at_matches('note_text', keyword) }}
    from notes_with_keyword
),

-- Earlier keywords are words too, so a cue can reach across as many as four of them.
keywords_in_context as (
    select
        *,
        concat_ws(
            '',
            lag(text_since_last_match || matched, 4) over in_note,
            lag(text_since_last_match || matched, 3) over in_note,
            lag(text_since_last_match || matched, 2) over in_note,
            lag(text_since_last_match || matched, 1) over in_note,
            text_since_last_match
        ) as text_before,
        concat_ws(
            '', lead(text_since_last_match) over in_note, lead(matched) over in_note
        ) as text_after
    from pieces
    window in_note as (partition by note_key order by match_number)
),

keywords_with_cue as (
    select
        *,
        nullif(regexp_extract(
            regexp_extract(text_before, {{ regex('(?:^|[.!?;])([^.!?;]*)$') }}, 1), {{ regex(cue_in_reach) }}, 1
        ), '') as negation_cue,
        left(text_after, 1) = ':' as is_followed_by_colon
    from keywords_in_context
    where matched is not null
)

select
    hadm_id,
    note_id,
    match_number as mention_number,
    written_at,
    has_time,
    known_at,
    category,
    lower({{ on_one_line('matched') }}) as term,
    lower({{ on_one_line('negation_cue') }}) as negation_cue,
    is_followed_by_colon,
    {{ on_one_line('right(text_before, 60) || matched || left(text_after, 60)') }} as snippet,
    drop_reason
from keywords_with_cue
