import pytest
from building import build, write_tables
from invented import load_patients, load_sentences, mimic_tables
from invented_hospital import hospital_tables


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps the tests that share a build on one worker, so that it is built once."""
    for item in items:
        shared = [name for name in item.fixturenames if name.endswith("_build")]
        if shared:
            item.add_marker(pytest.mark.xdist_group(min(shared)))


@pytest.fixture(scope="session")
def invented_build(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("invented")
    patients = load_patients() + [patient for patient, _ in load_sentences()]
    return build(scratch, write_tables(scratch / "data", mimic_tables(patients)))


@pytest.fixture(scope="session")
def sample_build(tmp_path_factory):
    return build(tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="session")
def hospital_build(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("hospital")
    return build(scratch, write_tables(scratch / "data", hospital_tables(load_patients())), HAPI_SOURCE="hospital")
