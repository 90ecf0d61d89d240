anchors:
  - &hadm_id {name: hadm_id, description: The hospital stay.}
  - &definition {name: definition, description: "The definition, such as ehapi. Filter by it and by version."}
  - &version {name: version, description: The version of that definition.}
  - &is_synthetic {name: is_synthetic, description: True if this comes from synthetic data.}

models:
  - name: case_list
    description: One row for each case under each definition, with its onset, stage, site and unit.
    config: {access: public}
    columns:
      - {name: subject_id, description: The patient.}
      - *hadm_id
      - *definition
      - *version
      - {name: reason, description: Why it is a case. seeds.label_reasons has each in words.}
      - {name: evidence, description: "The sources that make it a case, of chart, note and code."}
      - {name: admitted_at, description: When the stay began.}
      - {name: onset_at, description: When the evidence first appears. Null for a code alone.}
      - {name: onset_hours, description: Hours from admission to onset.}
      - name: stage
        description: >-
          The first stage that counts from the onset on or, for a case from notes alone, the one that the note
          states. Of several wounds at one time the deepest is given; under ehapi_v2, the one that is new or worse.
      - {name: site, description: The site recorded with that stage.}
      - {name: unit_at_onset, description: Where the patient was at onset; null if that is not known.}
      - {name: unit_24h_before, description: Where the patient was 24 h earlier; null if that is not known.}
      - {name: age, description: Completed years at admission.}
      - {name: sex, description: As the source records it.}
      - *is_synthetic

  - name: unit_rates
    description: >-
      One row for each unit under each definition, with its cases by unit at onset and its rates, which are not
      adjusted for risk. The rates are null where the source lacks the unit's chart.
    config: {access: public}
    columns:
      - *definition
      - *version
      - {name: unit, description: The unit; null for the cases that cannot be placed on one.}
      - {name: cases, description: Cases whose onset was on this unit.}
      - {name: stays, description: Cases and controls that spent any time here. A stay counts on each of its units.}
      - {name: charted_days, description: The days that those stays spent here; null if the unit is not charted.}
      - {name: per_100_stays, description: Cases for every 100 stays.}
      - {name: per_100_stays_low, description: The low end of its exact (Clopper-Pearson) 95% interval.}
      - {name: per_100_stays_high, description: The high end of that interval.}
      - {name: per_1000_days, description: "Cases for every 1,000 charted days."}
      - {name: per_1000_days_low, description: The low end of its exact (Poisson) 95% interval.}
      - {name: per_1000_days_high, description: The high end of that interval.}
      - *is_synthetic

  - name: monthly_rates
    description: One row for each month under each definition, for a control chart. Empty for MIMIC, whose dates are shifted.
    config: {access: public}
    columns:
      - *definition
      - *version
      - {name: month, description: The month's first day.}
      - {name: cases, description: "Cases whose onset was in the month; for a code alone, the discharge."}
      - {name: patient_days, description: The days that cases and controls spent in hospital in the month.}
      - {name: per_1000_days, description: "Cases for every 1,000 patient days."}
      - {name: centre_line, description: That rate over all months.}
      - {name: lower_limit, description: "The centre line less three standard errors, or 0."}
      - {name: upper_limit, description: The centre line plus three standard errors.}
      - *is_synthetic

  - name: assessment_rates
    description: >-
      One row for each unit, with the share of its new patients whose skin and Braden score were assessed within
      24 h of admission or, on MIMIC, of a later first ICU arrival.
    config: {access: public}
    columns:
      - {name: unit, description: The stay's first charted unit.}
      - {name: stays, description: "Stays that began there, whatever their label."}
      - {name: stays_with_skin_assessment, description: Those with a skin assessment in time; null if the source has none.}
      - {name: skin_assessment_share, description: "Their share, from 0 to 1."}
      - {name: stays_with_braden, description: Those with a Braden total or all six subscales in time; null if the source has none.}
      - {name: braden_share, description: "Their share, from 0 to 1."}
      - name: is_intact_skin_recorded
        description: False unless most stays without a wound have a skin assessment. The skin share may then be too low.
      - *is_synthetic

  - name: stay_timelines
    description: One row for each chart entry, mention, keyword, code and move between units. It holds note text.
  - name: unit_times
    description: One row for each time that a patient spent on a unit, with its days.

exposures:
  - name: report
    label: hapi report
    type: dashboard
    description: One page about the definitions, the cases and the units, with small counts masked.
    owner: {name: hapi}
    depends_on:
      - ref('definition_summary')
      - ref('attrition')
      - ref('source_agreement')
      - ref('definition_overlap')
      - ref('disagreements')
      - ref('admission_stage')
      - ref('discharge_stage')
      - ref('case_list')
      - ref('unit_rates')
      - ref('monthly_rates')
      - ref('assessment_rates')
      - ref('build_info')
      - ref('dropped_rows')
      - ref('unmapped_stage_values')
  - name: explanation
    label: hapi explain
    type: application
    description: One stay's timeline, and each definition's verdict on it.
    owner: {name: hapi}
    depends_on: [ref('all_labels'), ref('stay_timelines'), ref('wounds'), ref('baseline_windows')]
  - name: review
    label: hapi review
    type: application
    description: Workbooks in which nurses judge a sample of stays without seeing the verdicts.
    owner: {name: hapi}
    depends_on: [ref('all_labels'), ref('stay_timelines')]
  - name: export
    label: hapi export
    type: application
    description: The public views as Parquet or CSV, and the labels in the MEDS label schema.
    owner: {name: hapi}
    depends_on:
      - ref('all_labels')
      - ref('staging_events')
      - ref('note_mentions')
      - ref('wounds')
      - ref('disagreements')
      - ref('published_figures')
      - ref('case_list')
      - ref('unit_rates')
      - ref('monthly_rates')
      - ref('assessment_rates')
  - name: studies
    label: hapi study
    type: ml
    description: Classifiers that are trained on the labels.
    owner: {name: hapi}
    depends_on: [ref('all_labels'), ref('note_documents'), ref('definition_consensus')]
