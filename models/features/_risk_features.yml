# A table function takes the name of a table of hadm_id and predict_at, and reads only what was known before then.
models:
  - name: feature_version
    description: One row. A saved model scores only a build of the version that it was trained on.
  - name: known_observations
    description: A table function. The observations of a stay that had been stored before each time.
  - name: observation_series
    description: A table function. Each variable every 12 hours over the 5 days before each time.
  - name: patient_at
    description: A table function. Age, sex, days in hospital, surgery hours, treatments and the worst stage so far.
  - name: braden_at
    description: A table function. The Braden scale at each time.
  - name: must_at
    description: A table function. MUST at each time.
  - name: nursing_needs_at
    description: A table function. The Nursing Needs Score on admission, and the latest, at each time.
  - name: recent_notes
    description: A table function. The notes of the 24 hours before each time, without the published keywords.

  - name: braden
    description: The Braden scale after each charting.
    config: &described
      persist_docs: {relation: true, columns: true}
    columns:
      - &predict_at {name: predict_at, description: One second after the charting became known.}
      - {name: braden_total, description: "From 6 to 23, or null if not known."}
      - {name: is_high_risk, description: The total is 12 or less.}

  - name: must
    description: The Malnutrition Universal Screening Tool after each charting. Null is not known, and never 0.
    config: *described
    columns:
      - *predict_at
      - {name: must_total, description: "As charted, or else the sum of the three scores if all are known."}
      - {name: is_high_risk, description: The total or the known scores come to 2 or more.}
      - {name: is_proxy, description: "Worked out from weights and diets, and not charted by a nurse."}

  - name: nursing_needs
    description: The 16 items of the Nursing Needs Score, and its totals, after each charting.
    config: *described
    columns:
      - *predict_at
      - {name: is_proxy, description: "The source has no such score, and four items of part B are stand-ins."}
      - {name: total_a, description: "Monitoring and treatment, from 0 to 10. Null unless all 9 items are known."}
      - {name: total_b, description: "Help needed, from 0 to 12, or 0 to 7 as a proxy. Null unless all are known."}

  - name: early_warning_days
    description: The early warning's outcome, for each charted day before a stay's first new or worsened injury.
    config: *described
    columns:
      - {name: is_first_day, description: The prediction at 24 hours.}
      - {name: follow_up_ends_at, description: "After 72 hours, or on leaving the hospital or its charted units."}
      - {name: onset_at, description: When the stay's first injury was charted.}
      - {name: label, description: 1 if that was within the follow-up.}
      - {name: stay_label, description: 1 if the stay has an injury at any later time.}
