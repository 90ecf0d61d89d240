models:
  - name: event_times
    description: One row for each stay with a note, with the time at which the definitions study cuts its notes.
    config:
      persist_docs: {relation: true, columns: true}
    columns:
      - {name: subject_id, description: The patient.}
      - {name: hadm_id, description: The hospital stay.}
      - {name: first_note_at, description: When the stay's first note became known.}
      - {name: event_at, description: "The earliest staging event or keyword later than 24 h after admission, if any."}
      - {name: discharged_at, description: When the stay ended.}
      - {name: hours_to_event, description: Hours from the first note to the event; not positive if no note came first.}
      - {name: hours_to_discharge, description: Hours from the first note to discharge.}

  - name: note_documents
    description: >-
      A table function. Given the name of a table of hadm_id and predict_at, it returns those two, note_count and
      document: the notes known before that time, joined in order, without the published keywords.

  - name: definition_consensus
    description: One row for each stay, with whether the four published definitions agree about it.
    config:
      persist_docs: {relation: true, columns: true}
    columns:
      - {name: hadm_id, description: The hospital stay.}
      - {name: consensus_label, description: "1 or 0 if all four give that label, and otherwise null."}
      - {name: is_disputed, description: "A case under some of the four, but not under all."}
      - {name: case_pattern, description: A number shared by the stays that are cases under the same definitions.}
