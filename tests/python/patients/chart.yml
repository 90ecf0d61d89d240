Stage 2 first charted at 24 h exactly:
  chart: {24h: stage 2}
  ehapi_v1: control, present_on_admission
  cantrip_v1: control, present_on_admission
  cramer_v1: control, present_on_admission

Stage 2 first charted at 24 h 01 min:
  chart: {24h01: stage 2}
  ehapi_v1: case, new_injury, onset 24h01, by chart
  cantrip_v1: control, present_on_admission
  cramer_v1: case, new_injury, onset 24h01, by chart
  sotoodeh_v1: control, no_evidence

Stage 2 at 24 h exactly, and unchanged at the end:
  chart: {24h: stage 2, 200h: stage 2}
  ehapi_v1: control, not_worse

Stage 1 first charted at 48 h exactly:
  chart: {48h: stage 1}
  cantrip_v1: control, present_on_admission

Stage 1 first charted at 48 h 01 min:
  chart: {48h01: stage 1}
  ehapi_v1: control, stage_1_at_discharge
  cantrip_v1: case, new_injury, onset 48h01, by chart
  cramer_v1: control, stage_1_at_first

New redness that goes on to stage 2:
  chart: {50h: stage 1, 80h: stage 2, 120h: stage 2}
  ehapi_v1: case, new_injury, onset 80h
  cantrip_v1: case, new_injury, onset 50h
  cramer_v1: control, stage_1_at_first

Stage 1 on admission that goes on to stage 2:
  chart: {2h: stage 1, 80h: stage 2}
  ehapi_v1: case, worsened, onset 80h
  cantrip_v1: control, present_on_admission
  cramer_v1: control, present_on_admission

Stage 2 on admission that goes on to stage 3:
  chart: {2h: stage 2, 40h: stage 2, 90h: stage 3, 130h: stage 3}
  ehapi_v1: case, worsened, onset 90h

Worse for a while, then back to the admission stage:
  chart: {2h: stage 2, 60h: stage 3, 200h: stage 2}
  ehapi_v1: control, not_worse

A new stage 2 that has healed to redness by discharge:
  chart: {60h: stage 2, 200h: stage 1}
  ehapi_v1: control, stage_1_at_discharge
  cantrip_v1: case, new_injury
  cramer_v1: case, new_injury

A new stage 2, then "Not applicable", which is no stage and no sign of healing:
  chart: {60h: stage 2, 200h: Not applicable}
  ehapi_v1: case, new_injury

The earliest stage of the first day counts, not the highest:
  chart: {1h: stage 1, 5h: stage 3, 100h: stage 3}
  ehapi_v1: case, worsened

Worse within the first day, and never charted again:
  chart: {1h: stage 1, 20h: stage 3}
  ehapi_v1: control, present_on_admission

DTI on admission counts as 4, so a later stage 4 is no worse:
  chart: {2h: DTI, 100h: stage 4}
  ehapi_v1: control, not_worse
  cantrip_v1: control, present_on_admission
  cramer_v1: control, present_on_admission

DTI on admission that becomes unstageable:
  chart: {2h: DTI, 100h: unstageable}
  ehapi_v1: case, worsened

DTI at discharge counts as 3, which is worse than stage 2:
  chart: {2h: stage 2, 100h: DTI}
  ehapi_v1: case, worsened

DTI at discharge is no worse than stage 3:
  chart: {2h: stage 3, 100h: DTI}
  ehapi_v1: control, not_worse

A new DTI that opens into stage 3:
  chart: {60h: DTI, 100h: stage 3}
  ehapi_v1: case, new_injury, onset 60h
  cantrip_v1: case, new_injury
  cramer_v1: control, stage_not_counted

A new unstageable wound:
  chart: {60h: unstageable}
  ehapi_v1: case, new_injury
  cantrip_v1: case, new_injury
  cramer_v1: control, stage_not_counted

Unstageable on admission is passed over, so the published rules call it new:
  chart: {2h: unstageable, 60h: stage 3}
  ehapi_v1: case, new_injury
  cantrip_v1: control, present_on_admission
  cramer_v1: case, new_injury

Unstageable on admission, then staged within the first day:
  chart: {2h: unstageable, 10h: stage 3, 60h: stage 3}
  ehapi_v1: control, not_worse
  cramer_v1: control, present_on_admission

A dressing left on at the last assessment counts as unstageable:
  chart: {2h: stage 4, 100h: covered}
  ehapi_v1: case, worsened

A dressing left on at admission is passed over, except by CANTRIP:
  chart: {2h: covered, 60h: stage 2}
  ehapi_v1: case, new_injury
  cantrip_v1: control, present_on_admission
  cramer_v1: case, new_injury

Two wounds at one time on admission, the deeper in the second slot:
  chart: {2h: stage 1, 2h wound 2: stage 3, 100h: stage 2}
  ehapi_v1: control, not_worse

Two wounds at one time on admission, the deeper in the first slot:
  chart: {2h: stage 3, 2h wound 2: stage 1, 100h: stage 2}
  ehapi_v1: control, not_worse

Two wounds at the last assessment:
  chart: {100h: stage 1, 100h wound 2: stage 2}
  ehapi_v1: case, new_injury
  cramer_v1: case, new_injury

Stage 2 beside an unstageable wound on admission:
  chart: {2h: unstageable, 2h wound 2: stage 2, 100h: stage 2}
  ehapi_v1: control, not_worse

DTI beside a stage 2, which is the higher for Cramer:
  chart: {60h: DTI, 60h wound 2: stage 2}
  cramer_v1: case, new_injury

A new wound beside an old, deeper one is missed:
  chart: {2h: stage 3, 100h: stage 3, 100h wound 2: stage 2}
  ehapi_v1: control, not_worse

A wound in the tenth slot:
  chart: {60h wound 10: stage 2}
  ehapi_v1: case, new_injury

CareVue's items and words:
  chart: {2h carevue: "Red, Unbroken", 60h carevue wound 3: Through Dermis}
  ehapi_v1: case, worsened

Letter case and spacing do not matter:
  chart: {60h: "  through  DERMIS "}
  ehapi_v1: case, new_injury

Values that are no stage:
  chart: {2h: Not applicable, 30h: Other/Remarks, 60h: "", 70h: None}
  all four: control, no_evidence

A value that no seed maps is not a stage 0 at discharge:
  chart: {60h: stage 2, 100h: Grade B}
  ehapi_v1: case, new_injury

A value that no seed maps is not a first event:
  chart: {2h: Grade B, 60h: stage 2}
  cantrip_v1: case, new_injury
  cramer_v1: case, new_injury

A row flagged as an error:
  chart: {60h error: stage 3}
  all four: control, no_evidence

A row with no time:
  chart: {no time: stage 3}
  all four: control, no_evidence

Charted 24 h exactly before admission:
  chart: {-24h: stage 2, 60h: stage 2}
  ehapi_v1: control, not_worse

Charted 24 h 01 min before admission, so dropped:
  chart: {-24h01: stage 2, 60h: stage 2}
  ehapi_v1: case, new_injury

Charted 24 h exactly before arriving in the ED:
  ED arrival: -10h
  chart: {-34h: stage 2, 60h: stage 2}
  ehapi_v1: control, not_worse

Charted 24 h 01 min before arriving in the ED, so dropped:
  ED arrival: -10h
  chart: {-34h01: stage 2, 60h: stage 2}
  ehapi_v1: case, new_injury

Time in the ED does not move the 24 h line:
  ED arrival: -10h
  chart: {20h: stage 2}
  ehapi_v1: control, present_on_admission

An ED arrival after admission does not narrow the record:
  ED arrival: 5h
  chart: {-22h: stage 2, 60h: stage 2}
  ehapi_v1: control, not_worse

Charted 24 h exactly after discharge:
  chart: {264h: stage 2}
  ehapi_v1: case, new_injury

Charted 24 h 01 min after discharge, so dropped:
  chart: {264h01: stage 2}
  all four: control, no_evidence
