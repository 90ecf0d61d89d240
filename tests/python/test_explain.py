import os
import re
import stat

import pytest
from invented import VIEWS, load_patients
from nursing import SCRIPT, altered, hapi, with_awkward_text

STAYS = {patient.story: patient.hadm_id for patient in load_patients()}


def explained(capsys, build, stay, *options):
    assert hapi("explain", stay, "--db", build.db, *options) == 0
    return capsys.readouterr().out


def test_each_verdict_and_reason_is_the_databases(invented_build, capsys):
    stay = STAYS["A new wound beside a deeper old one"]
    text = explained(capsys, invented_build, stay)
    for view in VIEWS:
        [(status, reason)] = invented_build.rows(f"select status, reason from labels.{view} where hadm_id = ?", stay)
        assert re.search(rf"{view} +{status} .*\({reason}\)", text)
    assert re.search(r"ehapi_v2 .* 120 h 00 min +chart", text)
    assert re.search(r"90 h 00 min +wound 2 +stage 1", text)


@pytest.mark.parametrize(
    ("story", "is_above"),
    [
        ("A wound first charted at the window's last minute", True),
        ("A wound first charted a minute after the window", False),
    ],
)
def test_an_entry_stands_on_its_side_of_the_line(invented_build, capsys, story, is_above):
    timeline = explained(capsys, invented_build, STAYS[story]).partition("From admission")[2]
    assert (timeline.index("stage 2") < timeline.index("24 h line")) == is_above
    assert timeline.index("24 h line") < timeline.index("48 h line") < timeline.index("72 h line")


def test_codes_are_listed(sample_build, capsys):
    stay, code = sample_build.rows("select hadm_id, code from evidence.codes order by all")[0]
    text = explained(capsys, sample_build, stay)
    assert re.search(rf"no time +code .*{code}", text)
    assert "SYNTHETIC" in text


def test_stays_with_missing_times_are_explained(invented_build, tmp_path, capsys):
    stay = STAYS["A new wound beside a deeper old one"]
    build = altered(
        invented_build, tmp_path, "update core.stays set admitted_at = null, discharged_at = null, age = null"
    )
    assert "age unknown, F, still in hospital" in explained(capsys, build, stay)
    assert "Wrote" in explained(capsys, build, stay, "--html", tmp_path / "stay.html")


def test_note_text_stays_text_and_reaches_no_log_unasked(hospital_build, tmp_path, capsys, monkeypatch):
    build = with_awkward_text(hospital_build, tmp_path)
    stay = build.value("select min(hadm_id) from evidence.note_mentions")
    assert "Zebedee" not in explained(capsys, build, stay)
    asked = explained(capsys, build, stay, "--note-text")
    assert "[bold]Zebedee[/bold]" in asked
    assert "\x1b" not in asked

    monkeypatch.chdir(tmp_path)
    usual = os.umask(0o077)
    try:
        explained(capsys, build, stay, "--html")
    finally:
        os.umask(usual)
    page = tmp_path / f"stay-{stay}.html"
    assert "Zebedee" in page.read_text(encoding="utf-8")
    assert SCRIPT not in page.read_text(encoding="utf-8")
    assert os.name == "nt" or stat.S_IMODE(page.stat().st_mode) == 0o600


@pytest.mark.parametrize("stay", ["7", "1' or '1' = '1", ""])
def test_an_unknown_stay_is_named(sample_build, capsys, stay):
    assert hapi("explain", stay, "--db", sample_build.db) == 1
    assert f"There is no stay {stay!r}" in capsys.readouterr().err


def test_a_page_never_replaces_another_kind_of_file(sample_build, tmp_path, capsys):
    answers = tmp_path / "answers.xlsx"
    answers.write_text("kept")
    assert hapi("explain", 100001, "--db", sample_build.db, "--html", answers) == 1
    assert "ends in .html" in capsys.readouterr().err
    assert answers.read_text() == "kept"
