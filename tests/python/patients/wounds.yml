A wound first charted at the window's last minute:
  chart: {24h: stage 2, 200h: stage 2}
  ehapi_v2: control, not_worse

A wound first charted a minute after the window:
  chart: {24h01: stage 2}
  ehapi_v2: case, new_injury, onset 24h01, by chart

A new wound beside a deeper old one:
  chart: {2h: stage 4, 90h wound 2: stage 1, 120h wound 2: stage 2, 200h: stage 4}
  ehapi_v1: control, not_worse
  ehapi_v2: case, new_injury, onset 120h

An old wound that deepens beside a deeper one:
  chart: {2h: stage 4, 2h wound 2: stage 2, 90h wound 2: stage 3, 200h: stage 4}
  ehapi_v1: control, not_worse
  ehapi_v2: case, worsened, onset 90h

Two old wounds, the deeper found some hours later:
  chart: {2h: stage 2, 7h wound 2: stage 3, 200h wound 2: stage 3}
  ehapi_v1: case, worsened
  ehapi_v2: control, not_worse

One wound staged again, higher, within the window:
  chart: {2h: stage 2, 20h: stage 3, 200h: stage 3}
  ehapi_v2: control, not_worse

A new wound that has faded to redness when last seen:
  chart: {60h: stage 2, 200h: stage 1}
  ehapi_v2: control, stage_1_at_discharge

A new deep tissue injury:
  chart: {60h: DTI}
  ehapi_v2: case, new_injury

A new unstageable wound:
  chart: {60h: unstageable}
  ehapi_v2: case, new_injury

Stage 2 that becomes a deep tissue injury:
  chart: {2h: stage 2, 90h: DTI}
  ehapi_v2: case, worsened

Stage 3 that is later called a deep tissue injury:
  chart: {2h: stage 3, 90h: DTI}
  ehapi_v2: control, not_worse

Stage 4 that becomes unstageable:
  chart: {2h: stage 4, 90h: unstageable}
  ehapi_v2: case, worsened

Unstageable on admission, and shown to be stage 4:
  chart: {2h: unstageable, 90h: stage 4, 200h: stage 4}
  ehapi_v1: case, new_injury
  ehapi_v2: control, not_worse

A deep tissue injury on admission that shows as stage 2 and then deepens:
  chart: {2h: DTI, 60h: stage 2, 150h: stage 3}
  ehapi_v2: case, worsened, onset 150h

A deep tissue injury on admission that ends unstageable:
  chart: {2h: DTI, 60h: stage 2, 150h: unstageable}
  ehapi_v2: control, not_worse

Stage 3 and then unstageable in the window, later stage 2 and stage 3 again:
  chart: {2h: stage 3, 10h: unstageable, 60h: stage 2, 150h: stage 3}
  ehapi_v2: control, not_worse

Stage 2 and then unstageable in the window, shown to be stage 3:
  chart: {2h: stage 2, 10h: unstageable, 60h: stage 3}
  ehapi_v2: control, not_worse

Two stages for one wound at its last assessment:
  chart: {2h: stage 2, 90h: stage 3, 90h again: stage 1}
  ehapi_v2: case, worsened

A dressing left on starts no wound:
  chart: {60h: covered}
  ehapi_v2: control, no_evidence

A dressing left on ends no wound:
  chart: {2h: stage 2, 200h: covered}
  ehapi_v1: case, worsened
  ehapi_v2: control, not_worse

A staged abrasion:
  chart: {60h typed Abrasion: stage 2}
  ehapi_v1: case, new_injury
  ehapi_v2: control, no_evidence

A wound typed as both an abrasion and a pressure ulcer:
  only in: MIMIC
  chart: {60h typed Abrasion+Pressure ulcer: stage 2}
  ehapi_v2: case, new_injury

A wound whose type is not applicable:
  chart: {60h typed Not applicable: stage 2}
  ehapi_v2: case, new_injury

A slot that goes on to hold a rash:
  chart: {60h typed Pressure ulcer: stage 2, 90h typed Rash: stage 1}
  ehapi_v2: case, new_injury

A wound that carries over into a second ICU stay, in another slot:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 200h]
  chart: {2h at Coccyx: stage 2, 110h wound 2 ICU 2 at Coccyx+Sacrum: stage 2}
  ehapi_v2: control, not_worse

A wound that is deeper in the second ICU stay:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 200h]
  chart: {2h at Coccyx: stage 2, 110h wound 2 ICU 2 at Coccyx: stage 3}
  ehapi_v2: case, worsened, onset 110h

The same slot holds another site in the second ICU stay:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 200h]
  chart: {2h at Coccyx: stage 2, 110h ICU 2 at Heel: stage 2}
  ehapi_v2: case, new_injury, onset 110h

A site of "Not applicable" joins no wounds:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 200h]
  chart: {2h at Not applicable: stage 2, 110h ICU 2 at Not applicable: stage 2}
  ehapi_v2: case, new_injury

Two slots at one site in one ICU stay are two wounds:
  chart: {2h at Coccyx: stage 2, 110h wound 2 at Coccyx: stage 2}
  ehapi_v2: case, new_injury

Of two earlier wounds at a site, the one seen last carries over:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 200h]
  chart: {2h at Heel: stage 2, 2h wound 2 at Heel: stage 3, 40h wound 2 at Heel: stage 3, 110h ICU 2 at Heel: stage 3}
  ehapi_v2: control, not_worse

A wound followed through three ICU stays:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 120h, 150h to 200h]
  chart: {2h at Coccyx: stage 3, 110h wound 2 ICU 2 at Coccyx+Sacrum: stage 2, 160h wound 3 ICU 3 at Sacrum: stage 3}
  ehapi_v2: control, not_worse

A row that names no ICU stay belongs to the one under way:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 200h]
  chart: {2h: stage 2, 40h ICU none: stage 2, 110h ICU 2: stage 2, 120h ICU none: stage 1}
  ehapi_v2: control, not_worse

No ICU stay:
  only in: MIMIC
  ICU stays: []
  ehapi_v2: excluded, no_icu_stay
  cms826_v1: control, no_evidence

A wound found on the last minute of the first ICU day, after days on a ward:
  only in: MIMIC
  ICU stays: [72h to 200h]
  chart: {96h: stage 2}
  ehapi_v2: excluded, onset_unobserved

A wound found a minute after that first ICU day:
  only in: MIMIC
  ICU stays: [72h to 200h]
  chart: {96h01: stage 2}
  ehapi_v2: case, new_injury

Redness found on a late ICU arrival:
  only in: MIMIC
  ICU stays: [72h to 200h]
  chart: {73h: stage 2, 150h: stage 1}
  ehapi_v2: control, stage_1_at_discharge

A wound found on a late ICU arrival that then deepens:
  only in: MIMIC
  ICU stays: [72h to 200h]
  chart: {73h: stage 2, 150h: stage 3}
  ehapi_v2: case, worsened, onset 150h

An ICU arrival before admission does not shorten the window:
  only in: MIMIC
  ICU stays: [-5h to 200h]
  chart: {23h: stage 2}
  ehapi_v2: control, not_worse

A hospital charts its wards, so a late ICU arrival moves no window and splits no wound:
  only in: hospital
  ICU stays: [72h to 100h, 150h to 200h]
  chart: {73h: stage 1, 80h: stage 2, 160h: stage 2}
  ehapi_v2: case, new_injury, onset 80h

A new wound that heals:
  only in: hospital
  chart: {60h: stage 2, 200h: healed}
  ehapi_v2: control, healed
  cms826_v1: case, new_injury

A new wound that heals and opens again:
  only in: hospital
  chart: {60h: stage 2, 100h: healed, 200h: stage 2}
  ehapi_v2: case, new_injury, onset 60h

Unstageable on admission, healed, and then open at stage 2, its first numbered stage:
  only in: hospital
  chart: {2h: unstageable, 100h: healed, 200h: stage 2}
  ehapi_v2: control, not_worse

Unstageable on admission, healed, and then open and deepening:
  only in: hospital
  chart: {2h: unstageable, 100h: healed, 150h: stage 2, 200h: stage 3}
  ehapi_v2: case, worsened, onset 200h

A wound marked present on admission and staged higher within the window:
  only in: hospital
  chart: {2h POA: stage 2, 20h: stage 3, 200h: stage 3}
  ehapi_v2: case, worsened, onset 200h

A deep tissue injury that shows its depth in the second ICU stay:
  only in: MIMIC
  ICU stays: [0h to 50h, 100h to 200h]
  chart: {2h at Heel: DTI, 110h wound 2 ICU 2 at Heel: stage 4}
  ehapi_v2: control, not_worse

A new wound beside one of unobserved onset:
  only in: MIMIC
  ICU stays: [72h to 200h]
  chart: {73h: stage 3, 150h wound 2: stage 2}
  ehapi_v2: case, new_injury, onset 150h

A wound charted late and marked present on admission:
  only in: hospital
  chart: {60h POA: stage 3, 200h: stage 3}
  ehapi_v2: control, not_worse

A wound marked present on admission only at a later assessment:
  only in: hospital
  chart: {60h: stage 3, 200h POA: stage 3}
  ehapi_v2: control, not_worse

A wound marked present on admission that deepens:
  only in: hospital
  chart: {60h POA: stage 2, 200h: stage 3}
  ehapi_v2: case, worsened, onset 200h

An unstageable wound marked present on admission that shows its depth:
  only in: hospital
  chart: {60h POA: unstageable, 200h: stage 4}
  ehapi_v2: control, not_worse

A new wound beside one marked present on admission:
  only in: hospital
  chart: {60h POA: stage 3, 90h wound 2: stage 2}
  ehapi_v2: case, new_injury, onset 90h

A mucosal injury:
  only in: hospital
  chart: {60h: mucosal}
  ehapi_v2: control, no_evidence
  cms826_v1: control, no_evidence

Wounds known only by their sites:
  only in: hospital
  chart: {2h wound none at Sacrum: stage 3, 90h wound none at Heel: stage 2}
  ehapi_v2: case, new_injury

One wound known only by its site:
  only in: hospital
  chart: {2h wound none at Sacrum: stage 3, 90h wound none at Sacrum: stage 3}
  ehapi_v2: control, not_worse

A stage with neither a wound id nor a site:
  only in: hospital
  chart: {60h: stage 2, 90h wound none: stage 2}
  ehapi_v2: excluded, wound_unidentified
  cms826_v1: case, new_injury

A new wound on the day before turning 15:
  age: turns 15 tomorrow
  chart: {60h: stage 2}
  ehapi_v2: excluded, under_age

A new wound on turning 15:
  age: turns 15 today
  chart: {60h: stage 2}
  ehapi_v2: case, new_injury

A new wound in a patient who died:
  died: true
  chart: {60h: stage 2}
  ehapi_v2: excluded, died
  cms826_v1: case, new_injury

A new wound in a patient with no note who was admitted for another:
  admitted for: DECUBITUS ULCER
  routine note: false
  chart: {2h: stage 4, 60h wound 2: stage 2}
  ehapi_v1: excluded, admitted_for_injury
  ehapi_v2: case, new_injury

A stay that ends before it starts:
  discharged: -1h
  ehapi_v2: excluded, invalid_stay_times
  cms826_v1: excluded, invalid_stay_times
