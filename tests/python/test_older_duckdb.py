"""BI drivers lag behind DuckDB, so the views must give the same rows in 1.4."""

import json
import os
import shutil
import subprocess
import sys

import pytest

OLDER_PYTHON = os.environ.get("HAPI_TEST_DUCKDB_1_4_PYTHON")
pytestmark = pytest.mark.skipif(not OLDER_PYTHON, reason="HAPI_TEST_DUCKDB_1_4_PYTHON is not set")

READ_EVERY_VIEW = """
import duckdb, json, sys
db = duckdb.connect(sys.argv[1], read_only=True)
views = db.sql('''
    select table_schema || '.' || table_name from information_schema.tables
    where table_schema in ('labels', 'evidence', 'comparison', 'quality')
''').fetchall()
plain = lambda row: repr([round(cell, 6) if isinstance(cell, float) else cell for cell in row])
rows = {view: sorted(map(plain, db.sql(f'from {view}').fetchall())) for (view,) in views}
print(json.dumps([duckdb.__version__, rows]))
"""


@pytest.mark.parametrize("source", ["sample_build", "hospital_build"])
def test_every_view_gives_the_same_rows_from_a_renamed_file(request, tmp_path, source):
    renamed = shutil.copy(request.getfixturevalue(source).db, tmp_path / "wounds 2024.duckdb")
    (version, theirs), (_, ours) = (
        json.loads(subprocess.check_output([python, "-c", READ_EVERY_VIEW, renamed]))
        for python in (OLDER_PYTHON, sys.executable)
    )
    assert version.startswith("1.4.")
    assert ours["quality.unit_rates"]
    assert [view for view in ours if theirs[view] != ours[view]] == []
