-- Editing either list would change what the v1 labels mean. A changed rule needs a new version.
select 'restore seeds/v1_keywords.csv and seeds/v1_negation_cues.csv' as remedy
where
    '{{ local_md5(any_pattern_in(ref("v1_keywords")) ~ any_pattern_in(ref("v1_negation_cues"))) }}'
    <> '7699efb449ea1687ffdd3a904bf3ab69'
