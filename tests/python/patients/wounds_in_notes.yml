A note names an injury at the window's last minute, and again later:
  notes: {24h: Sacral decub., 90h: Sacral decub.}
  ehapi_v2: control, present_on_admission

A note first names an injury a minute after the window:
  notes: {24h01: Pressure injury on left heel.}
  ehapi_v1: control, no_evidence
  ehapi_v2: case, note_mention, onset 24h01, by note

A note names an injury on the first ICU day, after days on a ward:
  only in: MIMIC
  ICU stays: [72h to 200h]
  notes: {80h: Sacral decub.}
  ehapi_v2: control, present_on_admission

Notes that only warn, deny and look back:
  notes: {60h: At risk for pressure ulcer., 70h: History of bedsores., 80h: Mother had a bedsore., 90h: No decub.}
  ehapi_v1: case, note_mention
  ehapi_v2: control, no_evidence

A warning on admission, and an injury later:
  notes: {2h: At risk for pressure ulcer., 90h: "Pressure ulcer: stage 3"}
  ehapi_v1: control, present_on_admission
  ehapi_v2: case, note_mention, onset 90h

A late note says that the patient arrived with it:
  notes: {60h: Sacral pressure ulcer., 90h: "Sacral pressure ulcer, present on admission."}
  ehapi_v2: control, present_on_admission

A late note says that the patient did not arrive with it:
  notes: {60h: "Sacral pressure ulcer, not present on admission."}
  ehapi_v2: case, note_mention

A late note says that the injury is new since admission:
  notes: {60h: "New pressure ulcer since admission, POA notified."}
  ehapi_v2: case, note_mention

The admitting diagnosis names it:
  admitted for: SEPSIS;SACRAL PRESSURE INJURY
  notes: {60h: Sacral pressure ulcer.}
  ehapi_v2: control, present_on_admission

The admitting diagnosis names another ulcer:
  admitted for: DUODENAL ULCER
  notes: {60h: Sacral pressure ulcer.}
  ehapi_v2: case, note_mention

The notes state only stage 1:
  notes: {60h: Stage I pressure ulcer on coccyx.}
  ehapi_v2: control, only_stage_1

The notes state stage 1 and then stage 2:
  notes: {60h: Stage I pressure ulcer on coccyx., 90h: Coccyx decub now stage II.}
  ehapi_v2: case, note_mention, onset 90h

Only a note without a time names it:
  notes: {day 9: Course complicated by a sacral pressure ulcer.}
  ehapi_v2: excluded, onset_unobserved

A note without a time names it, and so does one with a time:
  notes: {day 3: Bedsore., 120h: Bedsore.}
  ehapi_v2: case, note_mention, onset 120h

A note without a time names it on the day of admission:
  notes: {day 0: Bedsore., 120h: Bedsore.}
  ehapi_v2: control, present_on_admission

A note without a time names it on the day that the window ends:
  notes: {day 1: Bedsore.}
  ehapi_v2: excluded, onset_unobserved

A charted wound overrules a late note:
  chart: {2h: stage 2}
  notes: {60h: Pressure ulcer.}
  ehapi_v1: case, note_mention
  ehapi_v2: control, not_worse

A charted new wound overrules an early note:
  chart: {60h: stage 2}
  notes: {2h: Pressure ulcer.}
  ehapi_v2: case, new_injury, by chart

A staged abrasion leaves the notes to decide:
  chart: {2h typed Abrasion: stage 2}
  notes: {60h: Pressure ulcer.}
  ehapi_v2: case, note_mention

A lateral decubitus film:
  notes: {60h: Left lateral decubitus film shows layering fluid.}
  ehapi_v2: control, no_evidence
