-- The Nursing Needs Score after each charting of its items or their stand-ins. nursing_needs_at.sql has the rule.
{{ after_each_charting(
    'nursing_needs_at',
    "name like 'needs%' or name in ('turning', 'activity', 'assistance', 'diet', 'braden_mobility', 'braden_activity')",
) }}
where scores.assessment = 'latest'
