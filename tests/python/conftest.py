import os

import pytest
from building import Build, build, write_tables
from filelock import FileLock
from invented import LONG_NOTE, load_note_sentences, load_patients, load_sentences, mimic_tables
from invented_hospital import hospital_tables

from hapi.cli import main

# Without bytecode, every process that a test starts would spend seconds compiling dbt again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, worker_id):
    """Builds under a name, unless another worker already has. `write_data` returns the data folder."""
    shared = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent

    def built(name, write_data=lambda folder: None, **settings):
        scratch = shared / name
        output = scratch / "output.txt"
        with FileLock(shared / f"{name}.lock"):
            if not output.exists():
                scratch.mkdir(exist_ok=True)
                output.write_text(build(scratch, write_data(scratch / "data"), **settings).output, encoding="utf-8")
        return Build(scratch / "hapi.duckdb", 0, output.read_text(encoding="utf-8"))

    return built


@pytest.fixture(scope="session")
def invented_build(build_once):
    patients = load_patients() + [patient for patient, _ in load_sentences() + load_note_sentences()] + [LONG_NOTE]
    return build_once("invented", lambda folder: write_tables(folder, mimic_tables(patients)))


@pytest.fixture(scope="session")
def sample_build(build_once):
    return build_once("sample")


@pytest.fixture(scope="session")
def hospital_build(build_once):
    tables = hospital_tables(load_patients())
    return build_once("hospital", lambda folder: write_tables(folder, tables), HAPI_SOURCE="hospital")


@pytest.fixture(scope="session")
def synthetic_hospital_build(build_once):
    def write(folder):
        options = ["--stays", "750", "--prevalence", "dense", "--volume", "small", "--source", "hospital"]
        assert main(["synth", str(folder), *options]) == 0
        return folder

    return build_once("synthetic_hospital", write, HAPI_SOURCE="hospital")
