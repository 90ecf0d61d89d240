anchors:
  - &is_synthetic {name: is_synthetic, description: True if these counts come from synthetic data.}
  - &subject_id {name: subject_id, description: The patient.}
  - &hadm_id {name: hadm_id, description: The hospital stay.}
  - &definition {name: definition, description: "The definition, such as ehapi."}
  - &version {name: version, description: The version of that definition.}

models:
  - name: source_agreement
    description: The paper's Figure 1. Stays with any evidence of a pressure injury, by exactly which sources hold it.
    columns:
      - {name: sources, description: "The sources that hold evidence, in words."}
      - {name: is_in_chart, description: True if a stage was charted.}
      - {name: is_in_notes, description: True if a published keyword counts in a note.}
      - {name: is_in_diagnosis_codes, description: True if there is a pressure injury diagnosis code.}
      - {name: is_in_procedure_codes, description: "True if there is a code for a debridement, flap or excision."}
      - {name: stays, description: Stays with evidence in exactly these sources.}
      - {name: share, description: The share of all stays with any evidence.}
      - *is_synthetic

  - name: definition_overlap
    description: The paper's Figure 4. Cases, by exactly which of the four published definitions call them one.
    columns:
      - {name: definitions, description: "The definitions that call these stays cases, in words."}
      - {name: is_ehapi_case, description: True if ehapi_v1 does.}
      - {name: is_cantrip_case, description: True if cantrip_v1 does.}
      - {name: is_cramer_case, description: True if cramer_v1 does.}
      - {name: is_sotoodeh_case, description: True if sotoodeh_v1 does.}
      - {name: stays, description: Stays that exactly these definitions call cases.}
      - {name: share, description: The share of the stays that any of the four calls a case.}
      - *is_synthetic

  - name: definition_summary
    description: The paper's Table 1. Each definition's eight dimensions, with its counts in this build.
    columns:
      - *definition
      - *version
      - {name: display_order, description: The order in which to list the definitions.}
      - {name: is_published, description: True for the four that the paper compares.}
      - {name: reads, description: "The evidence that it reads, in words."}
      - {name: excludes_deaths, description: True if it excludes patients who died in hospital.}
      - {name: minimum_age, description: "The youngest age that it labels, in years."}
      - {name: admission_window_hours, description: The hours in which an injury counts as already there.}
      - {name: minimum_stage, description: The lowest stage that makes a case; null if it reads no stage.}
      - {name: counts_dti_and_unstageable, description: True if deep tissue and unstageable injuries count.}
      - {name: uses_note_keywords, description: True if it reads notes.}
      - {name: requires_new_or_worse, description: True if the injury must be new or worse at discharge.}
      - {name: uses_diagnosis_codes, description: True if it reads diagnosis codes.}
      - {name: meaning, description: Its rule in a sentence.}
      - {name: cases, description: Stays that it calls cases.}
      - {name: controls, description: Stays that it calls controls.}
      - {name: excluded, description: Stays that it excludes.}
      - {name: rate, description: Cases over cases and controls; null if every stay is excluded.}
      - *is_synthetic

  - name: attrition
    description: Each definition's stays by reason, exclusions first and in the order in which they are applied.
    columns:
      - *definition
      - *version
      - {name: step, description: "The step's place in this definition's flow, from 1."}
      - {name: status, description: "case, control or excluded."}
      - {name: reason, description: "The reason, as a short code."}
      - {name: meaning, description: The reason in words.}
      - {name: stays, description: Stays with this reason.}
      - {name: stays_remaining, description: The stays that this step and those before it have not settled.}
      - *is_synthetic

  - name: disagreements
    description: One row for each stay and each pair of definitions that give it different statuses.
    columns:
      - *subject_id
      - *hadm_id
      - {name: definition_a, description: "The first label view of the pair, such as ehapi_v1."}
      - {name: status_a, description: Its status for the stay.}
      - {name: reason_a, description: Its reason.}
      - {name: definition_b, description: The second label view of the pair.}
      - {name: status_b, description: Its status for the stay.}
      - {name: reason_b, description: Its reason.}
      - {name: admission_stage, description: As in evidence.admission_stage.}
      - {name: discharge_stage, description: As in evidence.discharge_stage.}
      - {name: explanation, description: Both verdicts and their reasons in words.}
      - {name: first_staged_hours, description: Hours from admission to the first staging event.}
      - {name: first_keyword_hours, description: Hours from admission to the first keyword that counts.}

  - name: ehapi_changes
    description: One row for each stay whose status under ehapi_v2 differs from that under ehapi_v1.
    columns:
      - *subject_id
      - *hadm_id
      - {name: v1_status, description: "The stay's status under ehapi_v1."}
      - {name: v1_reason, description: "Its reason."}
      - {name: v2_status, description: "The stay's status under ehapi_v2."}
      - {name: v2_reason, description: "Its reason."}
      - {name: why, description: The difference between the two versions that most likely moved it.}
      - {name: explanation, description: Both verdicts and their reasons in words.}
      - {name: wounds, description: How many rows the stay has in evidence.wounds.}
      - {name: first_wound_at, description: "When the first of them was first assessed."}
      - {name: v1_admission_stage, description: "As in evidence.admission_stage."}
      - {name: v1_discharge_stage, description: "As in evidence.discharge_stage."}

  - name: published_figures
    description: >-
      The paper's counts beside this build's, and what our departures from the paper do to each.
      They can be compared only when the source is the full MIMIC-III v1.4.
    columns:
      - {name: figure, description: "The figure, as a short code."}
      - {name: meaning, description: The figure in words.}
      - {name: published, description: The paper's count.}
      - {name: this_build, description: The same count in this build.}
      - {name: display_order, description: The order in which to list the figures.}
      - {name: difference, description: This build's count less the published one.}
      - {name: stays_moved_by_negation, description: Stays that enter or leave the count if negation is ignored.}
      - {name: stays_moved_by_ties, description: Stays that are counted in some orders of tied wounds and not in others.}
      - {name: stays_moved_by_dropped_rows, description: Stays that enter or leave the count if dropped rows are kept.}
      - {name: without_negation, description: The count if negated keywords count too.}
      - {name: with_dropped_rows, description: The count if error rows and rows outside the stay are kept.}
      - {name: without_negation_with_dropped_rows, description: The count with both of those undone.}
      - {name: fewest_under_ties, description: The stays that are counted however ties are settled.}
      - {name: most_under_ties, description: The stays that are counted under some way of settling ties.}
      - *is_synthetic

  - name: departure_effects
    description: The stays whose status changes when one departure from the paper is undone.
    columns:
      - *hadm_id
      - {name: label_view, description: "The label view, such as ehapi_v1."}
      - {name: departure, description: "negation, ties or dropped_rows."}
      - {name: status, description: "The stay's status as built."}
      - {name: status_if_undone, description: "Its status with the departure undone."}

  - name: stay_statuses
    description: One row for each stay, with its status under each definition side by side.
    columns:
      - *subject_id
      - *hadm_id
      - {name: ehapi_v1, description: The stay's status under ehapi_v1.}
      - {name: cantrip_v1, description: The stay's status under cantrip_v1.}
      - {name: cramer_v1, description: The stay's status under cramer_v1.}
      - {name: sotoodeh_v1, description: The stay's status under sotoodeh_v1.}
      - {name: ehapi_v2, description: The stay's status under ehapi_v2.}
      - {name: cms826_v1, description: The stay's status under cms826_v1.}

  - name: stay_sources
    description: One row for each stay, with which of the four sources hold evidence of a pressure injury.
  - name: replayed_stays
    description: Every stay labelled again under each way of undoing our departures from the paper.
