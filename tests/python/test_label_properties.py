"""What must never change a label, tried on seeded random patients who crowd the rules' boundaries."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from building import build, write_tables
from invented import ADMITTED_AT, CHARTED_AS, VIEWS, Patient, mimic_tables

TIMES = [
    "-24h01",
    "-24h",
    "2h",
    "23h59",
    "24h",
    "24h01",
    "48h",
    "48h01",
    "72h",
    "72h01",
    "90h",
    "264h",
    "264h01",
]
TEXTS = ["Pressure ulcer.", "No bedsore.", "Bed sore: none", "Not a bedsore. Decub ulcer", "Slept."]
SITES = ["Coccyx", "Heel", "Coccyx+Heel", "Not applicable"]
STAYS = 600
SHIFTED_IDS = 500_000


def random_patient(rng, hadm_id):
    times = rng.sample(TIMES, 3)
    chart = {
        f"{rng.choice(times)} wound {rng.randint(1, 3)} ICU {rng.choice([1, 1, 2, 3, 'none'])} at {rng.choice(SITES)}"
        + rng.choice([""] * 8 + [" error", " typed Rash"]): rng.choice([*CHARTED_AS, "Not applicable"])
        for _ in range(rng.randint(0, 7))
    }
    facts = {
        "chart": chart,
        "notes": {rng.choice([*TIMES, "day 1", "day 2"]): rng.choice(TEXTS) for _ in range(rng.randint(0, 3))},
        "ICU stays": [f"{rng.choice([0, 0, 24])}h to 40h", "48h to 60h", "72h to 240h"],
        "codes": rng.choice([[], ["707.03"], ["707.14"]]),
        "age": rng.choice([14, 16, 40, 60, 80, 300]),
        "died": rng.random() < 0.1,
        "routine note": rng.random() < 0.9,
    }
    return Patient("random", hadm_id, facts)


def labels_by_stay(built):
    labels = {}
    for hadm_id, *label in built.rows(
        "select hadm_id, definition, version, status, reason, onset_at - admitted_at, evidence "
        "from labels.all_labels join core.stays using (hadm_id) order by definition, version"
    ):
        labels.setdefault(hadm_id, []).append(label)
    return labels


@pytest.fixture(scope="module")
def patients():
    rng = random.Random(1)
    return [random_patient(rng, hadm_id) for hadm_id in range(STAYS)]


@pytest.fixture(scope="module")
def random_build(tmp_path_factory, patients):
    """The patients, and a copy of each with all its dates moved by whole days."""
    rng = random.Random(2)
    shifted = [
        replace(
            patient,
            hadm_id=patient.hadm_id + SHIFTED_IDS,
            admitted_at=ADMITTED_AT + timedelta(days=rng.randint(-60_000, 60_000)),
        )
        for patient in patients
    ]
    scratch = tmp_path_factory.mktemp("random")
    return build(scratch, write_tables(scratch / "data", mimic_tables(patients + shifted)))


def test_the_random_patients_reach_every_status(random_build):
    reached = random_build.rows("select distinct definition || '_v' || version, status from labels.all_labels")
    assert set(reached) >= {(view, status) for view in VIEWS for status in ("case", "control", "excluded")}


def test_a_shift_of_all_dates_changes_no_label(random_build):
    labels = labels_by_stay(random_build)
    assert [labels[hadm_id + SHIFTED_IDS] for hadm_id in range(STAYS)] == [labels[i] for i in range(STAYS)]


def test_row_order_and_other_patients_change_no_label(random_build, patients, tmp_path):
    rng = random.Random(3)
    kept = rng.sample(patients, STAYS // 2)
    strangers = [random_patient(rng, hadm_id) for hadm_id in range(STAYS, 2 * STAYS)]
    tables = {
        name: [header, *rng.sample(rows, len(rows))] for name, (header, *rows) in mimic_tables(kept + strangers).items()
    }
    before = labels_by_stay(random_build)
    after = labels_by_stay(build(tmp_path, write_tables(tmp_path / "data", tables)))
    assert [after[patient.hadm_id] for patient in kept] == [before[patient.hadm_id] for patient in kept]
