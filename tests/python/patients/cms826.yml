Stage 2 at 24 h on the CMS clock, and a new wound later:
  chart: {24h: stage 2, 90h wound 2: stage 3}
  cms826_v1: excluded, charted_on_admission

Stage 2 at 24 h 01 min on the CMS clock:
  chart: {24h01: stage 2}
  cms826_v1: case, new_injury, onset 24h01, by chart

A deep tissue injury at 72 h:
  chart: {30h wound 2: stage 2, 72h: DTI}
  cms826_v1: excluded, charted_on_admission

A deep tissue injury at 72 h 01 min:
  chart: {72h01: DTI}
  cms826_v1: case, new_injury, onset 72h01

Unstageable on arrival:
  chart: {2h: unstageable}
  cms826_v1: excluded, charted_on_admission

A late wound under its dressing:
  chart: {60h: covered}
  cms826_v1: case, new_injury

Stage 1 on arrival that opens:
  chart: {2h: stage 1, 60h: stage 2, 200h: stage 1}
  cms826_v1: case, new_injury, onset 60h

Late redness and nothing more:
  chart: {60h: stage 1}
  cms826_v1: control, only_stage_1

The ED visit ends 1 h before admission, so the clock starts there:
  ED arrival: -10h
  ED departure: -1h
  chart: {14h01: stage 2}
  cms826_v1: case, new_injury

Stage 2 at 24 h after arrival in the ED:
  ED arrival: -10h
  chart: {14h: stage 2}
  cms826_v1: excluded, charted_on_admission

The ED visit ends 1 h 01 min before admission:
  ED arrival: -10h
  ED departure: -1h01
  chart: {14h01: stage 2}
  cms826_v1: excluded, charted_on_admission

The ED visit has no end:
  ED arrival: -10h
  ED departure: never
  chart: {14h01: stage 2}
  cms826_v1: excluded, charted_on_admission

The ED visit is dated after admission:
  ED arrival: 3h
  ED departure: 6h
  chart: {25h: stage 2}
  cms826_v1: case, new_injury

Admitted on the day before turning 18:
  age: turns 18 tomorrow
  cms826_v1: excluded, under_age

Admitted on turning 18, with no note:
  age: turns 18 today
  routine note: false
  cms826_v1: control, no_evidence

A stage 3 code with no mark, and a late note:
  codes: ["707.23"]
  notes: {60h: Pressure ulcer.}
  cms826_v1: control, no_evidence

A code marked present on admission overrules a late exam:
  only in: hospital
  codes: [L89.153 Y]
  chart: {60h: stage 3}
  cms826_v1: excluded, coded_on_admission

One code is clinically undetermined and another is acquired:
  only in: hospital
  codes: [L89.156 W, L89.612 N]
  cms826_v1: excluded, coded_on_admission

A code marked not present on admission:
  only in: hospital
  codes: [L89.150 N]
  cms826_v1: case, coded_as_acquired, by code

An ICD-9 code marked undocumented, and a late exam:
  only in: hospital
  codes: [707.24 U]
  chart: {60h: stage 4}
  cms826_v1: case, new_injury, onset 60h, by chart and code

An early exam overrules a code marked not present on admission:
  only in: hospital
  codes: [L89.153 N]
  chart: {2h: stage 2}
  cms826_v1: excluded, charted_on_admission

Acquired codes for stage 1, or for no stated stage:
  only in: hospital
  codes: [L89.151 N, L89.159 N, L89.90 N, L89.40 N, 707.03 N, 707.20 N]
  cms826_v1: control, no_evidence

A stage 1 code present on admission, and an acquired unstageable one with no site:
  only in: hospital
  codes: [L89.151 Y, L89.95 N]
  cms826_v1: case, coded_as_acquired
