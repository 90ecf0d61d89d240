anchors:
  - &hadm_id {name: hadm_id, description: The hospital stay.}
  - &known_at {name: known_at, description: When it was stored in the record. Labels do not use this time.}

models:
  - name: staging_events
    description: One row for each time that a wound was staged in the chart.
    config: {access: public}
    columns:
      - *hadm_id
      - {name: admitted_at, description: When the stay began.}
      - {name: staged_at, description: When the wound was assessed.}
      - {name: hours_since_admission, description: Hours from admission to the assessment; negative before it.}
      - {name: stage, description: "stage 1 to stage 4, deep tissue injury, unstageable or covered."}
      - {name: stage_number, description: "1 to 4, or null where the stage is not a number."}
      - {name: charted_value, description: The stage as it was charted.}
      - {name: unit_stay_id, description: The ICU stay in which it was charted.}
      - {name: wound_slot, description: The chart's numbered place for this wound.}
      - {name: sites, description: The sites charted for this wound at the same time.}
      - {name: wound_types, description: The wound types charted for this wound at the same time.}
      - *known_at

  - name: admission_stage
    description: One row for each stay, with its stage at admission as EHAPI reads it.
    config: {access: public}
    columns:
      - *hadm_id
      - name: admission_stage
        description: >-
          The earliest stage within 24 h that is not unstageable or covered, with deep tissue injury as 4.
          It is 0 if there is none, which need not mean that the skin was examined.
      - {name: staged_at, description: When that stage was charted; null if none was.}

  - name: discharge_stage
    description: One row for each stay, with its stage at discharge as EHAPI reads it.
    config: {access: public}
    columns:
      - *hadm_id
      - name: discharge_stage
        description: >-
          The last stage after 24 h, with deep tissue injury as 3 and unstageable or covered as 5.
          Null if there is none, or the stay has not ended.
      - {name: staged_at, description: When that stage was charted.}

  - name: note_mentions
    description: One row for each published keyword in a note. It holds note text.
    config: {access: public}
    columns:
      - *hadm_id
      - {name: note_id, description: "The note's id in the source, or else its row in the file."}
      - {name: mention_number, description: "The mention's place in its note, from 1."}
      - {name: written_at, description: When the note was written; 00:00 if it has only a date.}
      - {name: has_time, description: False if the note has only a date.}
      - *known_at
      - {name: category, description: The kind of note.}
      - {name: term, description: "The keyword as written, in lower case."}
      - {name: assertion, description: "affirmed if the keyword counts in the v1 labels, otherwise negated."}
      - {name: cue, description: "What negated it: the nearest negation cue, or a colon after it."}
      - {name: snippet, description: The keyword with up to 60 characters on each side.}

  - name: codes
    description: One row for each diagnosis or procedure code of a stay that points to a pressure injury.
  - name: eligibility
    description: One row for each stay, with the exclusions that the four published definitions share.
  - name: keyword_matches
    description: Every published keyword in every note, dropped notes too, under the v1 rule. It holds note text.
  - name: first_keywords
    description: When each stay's notes first hold a keyword that counts in the v1 labels.
  - name: late_stages
    description: The staging events after 24 h, on the scale that EHAPI uses at discharge.
