"""`hapi synth` as a user runs it: repeatable, careful with folders, and safe to kill."""

import csv
import gzip
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hapi.cli import main

ROOT = Path(__file__).parents[2]
SAMPLE_COMMAND = "hapi synth sample --stays 300 --prevalence dense --volume small"


def synth(folder, *options):
    return main(["synth", str(folder), "--stays", "12", *options])


def contents(folder, decompress=False):
    return {
        path.relative_to(folder).as_posix(): gzip.decompress(path.read_bytes())
        if decompress and path.suffix == ".gz"
        else path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_seed_gives_the_same_bytes_and_another_seed_other_patients(tmp_path):
    for name, seed in (("first", "7"), ("again", "7"), ("other", "8")):
        assert synth(tmp_path / name, "--seed", seed) == 0
    first = contents(tmp_path / "first")
    assert first == contents(tmp_path / "again")
    assert first["truth/stays.csv"] != contents(tmp_path / "other")["truth/stays.csv"]
    gzip_times = {data[4:8] for name, data in first.items() if name.endswith(".gz")}
    assert gzip_times == {bytes(4)}


def test_the_sample_is_what_its_documented_command_writes(tmp_path, monkeypatch):
    assert SAMPLE_COMMAND in (ROOT / "docs/synthetic-data.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(SAMPLE_COMMAND)[1:]) == 0
    written, committed = (contents(parent / "sample", decompress=True) for parent in (tmp_path, ROOT))
    # Git may have changed the line ends of the plain files.
    stale = [name for name, data in written.items() if committed.get(name, b"").replace(b"\r\n", b"\n") != data]
    assert not stale, f"run: {SAMPLE_COMMAND}"
    assert written.keys() == committed.keys()


def test_the_sample_is_small_and_has_every_kind_of_acquired_injury():
    assert sum(map(len, contents(ROOT / "sample").values())) <= 3_000_000
    with (ROOT / "sample/truth/stays.csv").open(newline="") as file:
        injured = [stay for stay in csv.DictReader(file) if stay["has_hospital_acquired_injury"] == "true"]
    assert len(injured) >= 50
    assert {stay["worst_acquired_stage"] for stay in injured} == {"1", "2", "3", "4", "dti", "unstageable"}
    for kind in ("has_new_injury", "has_worsened_injury", "has_injury_on_admission", "died"):
        assert sum(stay[kind] == "true" for stay in injured) >= 5


def test_the_enrichment_is_printed_and_stored(tmp_path, capsys):
    synth(tmp_path, "--seed", "3")
    with (tmp_path / "SYNTHETIC.csv").open(newline="") as file:
        [marker] = csv.DictReader(file)
    assert list(marker.items())[:3] == [("generator", "hapi synth"), ("seed", "3"), ("stays", "12")]
    assert marker["enrichment"].startswith("Enriched")
    assert marker["enrichment"] in capsys.readouterr().out


def test_volume_changes_the_charting_and_not_the_patients(tmp_path):
    for volume in ("small", "full"):
        synth(tmp_path / volume, "--volume", volume)
    small, full = (contents(tmp_path / volume, decompress=True) for volume in ("small", "full"))
    for name in ("truth/stays.csv", "truth/wounds.csv", "ADMISSIONS.csv.gz", "DIAGNOSES_ICD.csv.gz"):
        assert small[name] == full[name]
    assert len(full["CHARTEVENTS.csv.gz"]) > 10 * len(small["CHARTEVENTS.csv.gz"])


@pytest.mark.parametrize("seed", range(12))
def test_a_single_stay_gives_every_file_its_header(tmp_path, seed):
    assert synth(tmp_path, "--stays", "1", "--seed", str(seed)) == 0
    tables = [data for name, data in contents(tmp_path, decompress=True).items() if name.endswith(".gz")]
    assert len(tables) == 12
    assert all(data.startswith(b'"ROW_ID","SUBJECT_ID",') for data in tables)


def test_a_second_run_replaces_the_first_entirely(tmp_path):
    synth(tmp_path / "reused", "--seed", "1", "--stays", "20")
    assert synth(tmp_path / "reused") == 0
    synth(tmp_path / "fresh")
    assert contents(tmp_path / "reused") == contents(tmp_path / "fresh")


@pytest.mark.parametrize("was_synthetic", [False, True])
@pytest.mark.parametrize(
    "name",
    ["CHARTEVENTS.csv.gz", "chartevents.parquet", "SYNTHETIC.csv", "truth/stays.csv", "truth/mine.txt"],
)
def test_a_folder_with_someone_elses_file_is_left_alone(tmp_path, capsys, name, was_synthetic):
    if was_synthetic:
        synth(tmp_path)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(gzip.compress(b"the user's own rows"))
    before = contents(tmp_path)
    assert synth(tmp_path, "--seed", "1") == 1
    assert contents(tmp_path) == before
    assert Path(name).name in capsys.readouterr().err


def test_a_file_is_not_a_folder(tmp_path, capsys):
    (tmp_path / "file").write_text("kept")
    assert synth(tmp_path / "file") == 1
    assert "is a file" in capsys.readouterr().err
    assert (tmp_path / "file").read_text() == "kept"


@pytest.mark.parametrize("option", ["--stays=0", "--stays=1.5", "--stays=many", "--seed=-1", "--volume=huge"])
def test_a_bad_argument_is_named_and_writes_nothing(tmp_path, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        synth(tmp_path / "new", option)
    assert f"argument {option.split('=')[0]}" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_a_killed_run_is_marked_synthetic_has_no_tables_and_can_be_run_again(tmp_path):
    synth(tmp_path)
    finished = contents(tmp_path)
    command = [sys.executable, "-c", "from hapi.cli import main; main()", "synth", tmp_path, "--stays=500000"]
    with subprocess.Popen(command) as process:
        deadline = time.monotonic() + 60
        try:
            while not any(part.stat().st_size for part in tmp_path.glob("*/CHARTEVENTS.part")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.02)
        finally:
            process.kill()
    assert [name for name in contents(tmp_path) if not name.endswith(".part")] == ["SYNTHETIC.csv"]
    assert synth(tmp_path) == 0
    assert contents(tmp_path) == finished


def test_help_loads_no_heavy_library():
    script = "import sys, hapi.cli; print({'numpy', 'polars', 'pandas', 'duckdb', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
