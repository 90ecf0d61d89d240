models:
  - name: stays
    description: One row for every hospital stay, with patients who are still in hospital.
  - name: skin_assessments
    description: Every kept value of a stage item, with when it was assessed and when it became known.
  - name: notes
    description: Every kept note, with when it was written and when it became known.
