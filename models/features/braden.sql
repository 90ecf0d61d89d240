-- The Braden scale after each charting. braden_at.sql has the rule.
{{ after_each_charting('braden_at', "name like 'braden%'") }}
