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
    description: One row for each mention of a pressure injury in a note, read in context. It holds note text.
    config: {access: public}
    columns:
      - *hadm_id
      - {name: note_id, description: "The note's id in the source, or else its row in the file."}
      - {name: mention_number, description: "The mention's place in its note, from 1."}
      - {name: written_at, description: When the note was written; 00:00 if it has only a date.}
      - {name: has_time, description: False if the note has only a date.}
      - *known_at
      - {name: category, description: The kind of note.}
      - {name: term, description: "The term as written, in lower case."}
      - {name: assertion, description: "affirmed, negated, hypothetical, historical or other_person."}
      - {name: cue, description: "The phrase that decided it, or a colon for an unanswered heading. Null if affirmed."}
      - {name: stage, description: "The stated stage: stage 1 to stage 4, deep tissue injury or unstageable."}
      - {name: site, description: "The stated site, as seeds.note_details names it."}
      - {name: is_present_on_admission, description: True if the note says that the patient arrived with it.}
      - {name: snippet, description: The term with up to 20 words of its sentence on each side.}

  - name: wounds
    description: One row for each pressure injury in the chart, as ehapi_v2 follows it.
    config: {access: public}
    columns:
      - *hadm_id
      - {name: wound_number, description: "The wound's number in its stay, from 1."}
      - {name: wound_slot, description: "The slot, wound id or site under which it was first charted."}
      - {name: site, description: "Every site charted for it, separated by commas."}
      - {name: first_seen_at, description: When it was first assessed.}
      - {name: last_seen_at, description: When it was last assessed.}
      - {name: baseline_stage, description: The stage that it must pass to be worse; null if it was first charted late.}
      - {name: worst_stage, description: "Its highest stage, in the order 1, 2, deep tissue injury, 3, 4, unstageable."}
      - {name: last_stage, description: "Its stage when last assessed, or healed."}
      - {name: is_marked_on_admission, description: True if the chart marks it as present on admission.}
      - name: outcome
        description: >-
          new_injury, worsened, not_worse, stage_1_at_discharge, healed, onset_unobserved or wound_unidentified,
          whether or not the stay is eligible or has ended.
      - {name: onset_at, description: "If it is new or has worsened, the first assessment that shows it."}
      - {name: first_harm_at, description: "When it was first charted as new or worse, whatever became of it."}

  - name: wound_events
    description: One row for each assessment of a pressure injury, with the number of its wound.
    columns:
      - *hadm_id
      - {name: wound_number, description: "As in evidence.wounds."}
      - {name: assessed_at, description: "When the wound was assessed."}
      - {name: stage, description: "Its stage then, or healed."}
      - {name: unit_stay_id, description: "The ICU stay in which it was charted."}
      - {name: wound_slot, description: "The slot, wound id or site under which it was charted."}
      - {name: sites, description: "The sites charted for it at the same time."}
      - {name: is_marked_on_admission, description: "True if the chart marks it as present on admission."}
      - *known_at
  - name: baseline_windows
    description: One row for each stay, with the end of the time in which ehapi_v2 takes a wound as already there.
  - name: note_phrases
    description: One row for each phrase in the note seeds.
  - name: picked_notes
    description: The staged notes that hold a keyword or a term. It holds note text.
  - name: picked_note_rows
    description: The picked notes, each with its time and why it is dropped if it is. It holds note text.
  - name: note_words
    description: One row for each word of each sentence that holds a term. It holds note text.
  - name: nearby_words
    description: One row for each term and each word near it. It holds note text.
  - name: term_mentions
    description: The rows of note_mentions, and the mentions in admitting diagnoses. It holds note text.
  - name: codes
    description: One row for each diagnosis or procedure code of a stay that points to a pressure injury.
    columns:
      - *hadm_id
      - {name: kind, description: "The kind of code, as seeds.pressure_injury_codes names it."}
      - {name: code_system, description: "Such as ICD-9-CM."}
      - {name: code, description: "The code, without its dot."}
      - {name: present_on_admission, description: "The coder's flag, if the source has one."}
      - {name: meaning, description: "The code in words."}
  - name: eligibility
    description: One row for each stay, with the exclusions that the four published definitions share.
  - name: keyword_matches
    description: Every published keyword in every note, dropped notes too, under the v1 rule. It holds note text.
    columns:
      - *hadm_id
      - {name: note_id, description: "As in evidence.note_mentions."}
      - {name: mention_number, description: "The keyword's place in its note."}
      - {name: written_at, description: "When the note was written; 00:00 if it has only a date."}
      - {name: has_time, description: "False if the note has only a date."}
      - *known_at
      - {name: category, description: "The kind of note."}
      - {name: term, description: "The keyword as written, in lower case."}
      - {name: negation_cue, description: "The phrase that negates it, if any."}
      - {name: is_followed_by_colon, description: "True if a colon follows, so that it does not count."}
      - {name: snippet, description: "The keyword with up to 60 characters on each side."}
      - {name: drop_reason, description: "Why the note is not used; null if it is."}
  - name: first_keywords
    description: When each stay's notes first hold a keyword that counts in the v1 labels.
  - name: late_stages
    description: The staging events after 24 h, on the scale that EHAPI uses at discharge.
