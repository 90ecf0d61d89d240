"""Runs the README's and the docs' commands, page by page, in a fresh copy of the project."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import openpyxl
import pytest
from building import PROJECT

from hapi.cli import _parser
from hapi.database import connect

UV = os.environ.get("HAPI_TEST_UV")
RSCRIPT = os.environ.get("HAPI_TEST_RSCRIPT")
# The page that writes data/synthetic comes before those that read it.
PAGES = ["README.md", "docs/synthetic-data.md"]
PAGES += sorted({path.relative_to(PROJECT).as_posix() for path in PROJECT.glob("docs/*.md")} - {*PAGES})

# These need downloads or a quiet machine, or have tests of their own.
NOT_RUN = re.compile(r"wget|data/mimic|benchmarks/|pytest|--extra spark|uv build|tool install|synth sample")
# These take minutes, so only their options are checked here. Each study's own tests run it.
ONLY_PARSED = re.compile(r"hapi (study (?!definitions)|score|import|synth .*(--stays|data/ward))")
SMALLER = {
    r"hapi synth \S+": r"\g<0> --stays 1000 --prevalence dense --volume small",
    r"hapi study definitions": r"\g<0> --classifiers logistic --test-sets 2 --definitions ehapi_v1",
    r"python3 -m pip install .* && \.uv/bin/uv": "uv",
}


def blocks(page):
    found = re.findall(r"(?ms)^ *```(sh|sql|python|r)\n(.*?)^ *```", (PROJECT / page).read_text(encoding="utf-8"))
    return [(language, textwrap.dedent(code)) for language, code in found]


class Clone:
    def __init__(self, folder):
        self.folder, self.built = folder, {}
        files = subprocess.check_output(["git", "ls-files", "-z"], cwd=PROJECT, text=True).split("\0")[:-1]
        for file in files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / file, folder / file)
        self.settings = {name: value for name, value in os.environ.items() if not name.startswith(("HAPI_", "DBT_"))}
        self.settings |= {
            "PATH": f"{Path(UV).absolute().parent}{os.pathsep}{os.environ['PATH']}",
            "UV_PROJECT_ENVIRONMENT": sys.prefix,
            "UV_NO_SYNC": "1",
        }

    def run(self, *command):
        done = subprocess.run(command, cwd=self.folder, env=self.settings, capture_output=True, text=True)
        assert done.returncode == 0, f"{command[-1]}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"

    def sh(self, code):
        for line in code.replace("\\\n", " ").splitlines():
            if not line.strip() or NOT_RUN.search(line):
                continue
            if arguments := re.search(r"uv run hapi ([^|>&;]*)", line):
                _parser().parse_args(shlex.split(arguments[1], comments=True))
            if ONLY_PARSED.search(line) or self.lacks_data(line):
                continue
            if "review score" in line:
                self.answer_yes()
            for pattern, smaller in SMALLER.items():
                line = re.sub(pattern, smaller, line)
            if re.search(r"(hapi|dbt) build", line) and "--select" not in line and "--db" not in line:
                self.build(line)
            else:
                self.run("sh", "-c", line)

    def lacks_data(self, line):
        """The folder would have come from a command that was only parsed."""
        folder = re.search(r"(?:--data |HAPI_DATA=)(data/\S+)", line)
        return folder and not (self.folder / folder[1]).exists()

    def build(self, line):
        """Each folder is built once, by the first command that names it."""
        data, db = "".join(re.findall(r"(?:--data |HAPI_DATA=)(\S+)", line)), self.folder / "hapi.duckdb"
        if data not in self.built:
            self.run("sh", "-c", line)
            self.built[data] = db.read_bytes()
        db.write_bytes(self.built[data])

    def answer_yes(self):
        for path in self.folder.glob("review/workbooks/*.xlsx"):
            book = openpyxl.load_workbook(path)
            for cell in book["Answers"]["C"][1:]:
                cell.value = "yes"
            book.save(path)

    def sql(self, code):
        with connect(self.folder / "hapi.duckdb") as connection:
            connection.execute(code).fetchall()

    def python(self, code):
        self.run(sys.executable, "-c", code)

    def r(self, code):
        if RSCRIPT:
            self.run(RSCRIPT, "-e", code.strip().replace("\n", "; "))


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    return Clone(tmp_path_factory.mktemp("clone"))


@pytest.mark.skipif(not UV, reason="HAPI_TEST_UV is not set")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)])
def test_a_pages_commands_run(clone, page):
    if page != "README.md":
        clone.build("uv run dbt build")
    for language, code in blocks(page):
        getattr(clone, language)(code)


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_links_lead_somewhere(page):
    text = (PROJECT / page).read_text(encoding="utf-8")
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not ((PROJECT / page).parent / target).exists()] == []


@pytest.mark.parametrize("analysis", sorted(PROJECT.glob("analyses/*.sql")), ids=lambda path: path.stem)
def test_each_analysis_answers(sample_build, analysis):
    schemas = dict(sample_build.rows("select table_name, table_schema from information_schema.tables"))

    def relation(ref):
        name = ref[1] + (f"_v{ref[2]}" if ref[2] else "")
        return f"{schemas[name]}.{name}"

    sql = re.sub(r"\{\{ ref\('(\w+)'(?:, v=(\d+))?\) \}\}", relation, analysis.read_text(encoding="utf-8"))
    assert sample_build.rows(sql)
