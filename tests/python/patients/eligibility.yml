Nothing charted, written or coded:
  all four: control, no_evidence

Turns 15 tomorrow:
  age: turns 15 tomorrow
  all four: excluded, under_age

Turns 15 today:
  age: turns 15 today
  ehapi_v1: control, no_evidence
  cantrip_v1: control, no_evidence
  cramer_v1: excluded, under_age
  sotoodeh_v1: control, no_evidence

Turns 18 tomorrow:
  age: turns 18 tomorrow
  cramer_v1: excluded, under_age

Turns 18 today:
  age: turns 18 today
  cramer_v1: control, no_evidence

A newborn:
  age: 0
  all four: excluded, under_age

A birth date after admission:
  age: -2
  all four: excluded, under_age

Over 89, with the birth date moved back 300 years:
  age: 300
  all four: control, no_evidence

No birth date:
  age: unknown
  all four: excluded, age_unknown

Died with a new ulcer:
  died: true
  chart: {60h: stage 2}
  notes: {61h: Sacral pressure ulcer.}
  codes: ["707.03"]
  ehapi_v1: excluded, died
  cantrip_v1: case, new_injury
  cramer_v1: case, new_injury
  sotoodeh_v1: case, code_and_mention

Still in hospital:
  discharged: never
  chart: {60h: stage 2}
  all four: excluded, not_discharged

Discharged at the minute of admission:
  discharged: 0h
  all four: excluded, invalid_stay_times

Discharged before admission:
  discharged: -3h
  all four: excluded, invalid_stay_times

Discharged a minute after admission:
  discharged: 0h01
  all four: control, no_evidence

Admitted for a pressure ulcer:
  admitted for: SEPSIS;PRESSURE ULCERS
  chart: {60h: stage 3}
  all four: excluded, admitted_for_injury

Admitted for a word that starts with decub:
  admitted for: INFECTED SACRAL DECUBITI
  all four: excluded, admitted_for_injury

Negation and colons are not looked at in the admitting diagnosis:
  admitted for: "FEVER, NO BED SORE: R/O UTI"
  all four: excluded, admitted_for_injury

Admitted for another kind of ulcer:
  admitted for: LOW BLOOD PRESSURE;PEPTIC ULCER
  all four: control, no_evidence

No admitting diagnosis:
  admitted for: ""
  all four: control, no_evidence

No note, in a hospital where others have notes:
  routine note: false
  chart: {60h: stage 2}
  all four: excluded, no_notes

The only note is flagged as an error:
  routine note: false
  notes: {5h error: Resting.}
  all four: excluded, no_notes

The only note has a date and no time:
  routine note: false
  notes: {day 10: Discharged home.}
  all four: control, no_evidence
