-- The rows that each staging model holds. Whatever depends on this waits until every file has been read.
{% for table in [
    'admissions', 'patients', 'icustays', 'chartevents', 'labevents', 'noteevents',
    'diagnoses_icd', 'procedures_icd', 'cptevents', 'synthetic',
] %}
    select
        '{{ table }}' as table_name,
        count(*) as rows_staged
    from {{ ref('stg_' ~ table) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
