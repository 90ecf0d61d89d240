First keyword at 24 h exactly:
  notes: {24h: Sacral pressure ulcer., 90h: Pressure ulcer dressed.}
  codes: ["707.03"]
  ehapi_v1: control, present_on_admission
  sotoodeh_v1: excluded, keyword_on_admission

First keyword at 24 h 01 min:
  notes: {24h01: Sacral pressure ulcer.}
  codes: ["707.03"]
  ehapi_v1: case, note_mention, onset 24h01, by note
  cantrip_v1: control, present_on_admission
  cramer_v1: control, no_evidence
  sotoodeh_v1: case, code_and_mention, onset 24h01, by note and code

First keyword at 48 h exactly:
  notes: {48h: Has a bedsore.}
  cantrip_v1: control, present_on_admission

First keyword at 48 h 01 min:
  notes: {48h01: Has a bedsore.}
  cantrip_v1: case, note_mention, onset 48h01, by note
  sotoodeh_v1: excluded, keyword_without_code

Negated on admission, then found:
  notes: {2h: No pressure ulcers., 60h: New pressure ulcer on the heel.}
  ehapi_v1: case, note_mention, onset 60h
  cantrip_v1: case, note_mention

Only ever negated:
  notes: {60h: Skin without bedsores.}
  all four: control, no_evidence

Only ever the heading of a form:
  notes: {60h: "Pressure ulcer: none"}
  all four: control, no_evidence

Named in a note, and charted later:
  notes: {55h: Pressure sore forming.}
  chart: {70h: stage 2}
  ehapi_v1: case, new_injury, onset 55h, by chart and note
  cantrip_v1: case, new_injury, onset 55h, by chart and note
  cramer_v1: case, new_injury, onset 70h, by chart

Charted on admission and first named late, and the chart is no veto:
  chart: {2h: stage 2, 100h: stage 2}
  notes: {60h: Decubitus ulcer dressed.}
  ehapi_v1: case, note_mention, onset 60h, by note
  cantrip_v1: case, note_mention, onset 60h, by note

Named on admission and first charted late, and the note is no veto:
  notes: {2h: Old decubitus ulcer.}
  chart: {60h: stage 2}
  ehapi_v1: case, new_injury, onset 60h, by chart
  cantrip_v1: case, new_injury, onset 60h, by chart

An untimed note dated the day after admission stands at 14 h:
  notes: {day 1: Pressure ulcer noted.}
  ehapi_v1: control, present_on_admission

An untimed note dated two days after admission stands at 38 h:
  notes: {day 2: Pressure ulcer noted.}
  ehapi_v1: case, note_mention, onset 38h
  cantrip_v1: control, present_on_admission

A keyword in a note flagged as an error:
  notes: {60h error: Pressure ulcer noted.}
  all four: control, no_evidence

A keyword in a note written long after discharge:
  notes: {300h: Pressure ulcer noted.}
  all four: control, no_evidence

A code for the site, and no keyword:
  codes: ["707.05"]
  ehapi_v1: control, no_evidence
  sotoodeh_v1: excluded, code_without_keyword

A code, and only a negated keyword:
  codes: ["707.05"]
  notes: {60h: Denies bed sores.}
  sotoodeh_v1: excluded, code_without_keyword

The older four-digit code:
  codes: ["707.0"]
  notes: {60h: Bed sore.}
  sotoodeh_v1: case, code_and_mention

A code for the stage:
  codes: ["707.20"]
  notes: {60h: Bed sore.}
  sotoodeh_v1: case, code_and_mention

Codes for other ulcers:
  codes: ["707.14", "707.8", "707.9", "070.70"]
  sotoodeh_v1: control, no_evidence

A procedure code is no diagnosis:
  procedures: ["86.22", "70.70"]
  all four: control, no_evidence

Every source agrees:
  chart: {60h: stage 3}
  notes: {62h: Sacral decub ulcer.}
  codes: ["707.03", "707.23"]
  procedures: ["86.22"]
  ehapi_v1: case, new_injury
  cantrip_v1: case, new_injury
  cramer_v1: case, new_injury
  sotoodeh_v1: case, code_and_mention
