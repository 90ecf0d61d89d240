-- Whatever depends on this waits until every file has been read.
{{ count_staged_rows(['stays', 'skin_assessments', 'notes', 'diagnoses', 'unit_stays', 'observations', 'synthetic']) }}
