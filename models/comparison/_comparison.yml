anchors:
  - &is_synthetic {name: is_synthetic, description: True if these counts come from synthetic data.}

models:
  - name: source_agreement
    description: The paper's Figure 1. Stays with any evidence of a pressure injury, by exactly which sources hold it.
    columns:
      - {name: share, description: The share of all stays with any evidence.}
      - *is_synthetic

  - name: definition_overlap
    description: The paper's Figure 4. Cases, by exactly which of the four published definitions call them one.
    columns:
      - {name: share, description: The share of the stays that any of the four calls a case.}
      - *is_synthetic

  - name: definition_summary
    description: The paper's Table 1. Each definition's eight dimensions, with its counts in this build.
    columns:
      - {name: rate, description: Cases over cases and controls; null if every stay is excluded.}
      - *is_synthetic

  - name: attrition
    description: Each definition's stays by reason, exclusions first and in the order in which they are applied.
    columns:
      - {name: stays_remaining, description: The stays that this step and those before it have not settled.}
      - *is_synthetic

  - name: disagreements
    description: One row for each stay and each pair of definitions that give it different statuses.
    columns:
      - {name: explanation, description: Both verdicts and their reasons in words.}
      - {name: first_staged_hours, description: Hours from admission to the first staging event.}
      - {name: first_keyword_hours, description: Hours from admission to the first keyword that counts.}

  - name: ehapi_changes
    description: One row for each stay whose status under ehapi_v2 differs from that under ehapi_v1.
    columns:
      - {name: why, description: The difference between the two versions that most likely moved it.}
      - {name: explanation, description: Both verdicts and their reasons in words.}
      - {name: wounds, description: How many rows the stay has in evidence.wounds.}

  - name: published_figures
    description: >-
      The paper's counts beside this build's, and what our departures from the paper do to each.
      They can be compared only when the source is the full MIMIC-III v1.4.
    columns:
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
      - {name: departure, description: "negation, ties or dropped_rows."}

  - name: stay_statuses
    description: One row for each stay, with its status under each definition side by side.
  - name: stay_sources
    description: One row for each stay, with which of the four sources hold evidence of a pressure injury.
  - name: replayed_stays
    description: Every stay labelled again under each way of undoing our departures from the paper.
