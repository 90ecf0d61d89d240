"""The wheel, in an empty environment and away from the checkout."""

import os
import subprocess

import pytest
from building import PROJECT

UV = os.environ.get("HAPI_TEST_UV")
pytestmark = pytest.mark.skipif(not UV, reason="HAPI_TEST_UV is not set")


def test_the_commands_work_from_any_folder_and_write_nothing_into_the_package(tmp_path):
    folder, environment = tmp_path / "my work", tmp_path / "environment"
    folder.mkdir()
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("HAPI_", "DBT_", "VIRTUAL_"))}

    def run(*command):
        return subprocess.run(command, cwd=folder, env=settings, check=True, stdout=subprocess.PIPE, text=True).stdout

    def package():
        [root] = environment.glob("lib/*/site-packages/hapi")
        files = (path for path in root.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path: path.stat().st_mtime_ns for path in files}

    run(UV, "build", "--quiet", "--wheel", PROJECT, "--out-dir", tmp_path)
    run(UV, "venv", "--quiet", environment)
    run(UV, "pip", "install", "--quiet", "--python", environment, *tmp_path.glob("*.whl"))
    installed, hapi = package(), environment / "bin/hapi"

    run(hapi, "build")
    run(hapi, "report")
    assert "ehapi_v2" in run(hapi, "explain", "100042")
    run(hapi, "explain", "100042", "--html")
    assert {path.name for path in folder.iterdir()} - {"hapi.duckdb.lock"} == {
        "hapi.duckdb",
        "report.html",
        "stay-100042.html",
    }
    assert package() == installed
