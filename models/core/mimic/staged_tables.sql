-- Whatever depends on this waits until every file has been read.
{{ count_staged_rows([
    'admissions', 'patients', 'icustays', 'transfers', 'chartevents', 'labevents', 'noteevents',
    'diagnoses_icd', 'procedures_icd', 'cptevents', 'prescriptions', 'procedureevents', 'synthetic',
]) }}
