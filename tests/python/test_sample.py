import re
import shutil

import duckdb
import pytest
from invented import PUBLISHED

PUBLIC_VIEWS = [
    *(f"labels.{view}" for view in [*PUBLISHED, "all_labels"]),
    "evidence.staging_events",
    "evidence.admission_stage",
    "evidence.discharge_stage",
    "evidence.note_mentions",
    "quality.build_info",
]


@pytest.mark.parametrize("view", PUBLISHED)
def test_the_sample_has_cases_and_the_build_prints_their_number(sample_build, view):
    cases = sample_build.value(f"select sum(label) from labels.{view}")
    assert cases > 0
    assert re.search(rf"^{view} +{cases} ", sample_build.output, re.MULTILINE)


def test_the_sample_is_marked_synthetic(sample_build):
    assert "Source: mimic_iii (SYNTHETIC" in sample_build.output
    assert sample_build.rows("select distinct is_synthetic, is_finished from quality.build_info") == [(True, True)]


@pytest.mark.parametrize("view", PUBLIC_VIEWS)
def test_descriptions_are_stored(sample_build, view):
    described = "from {} where schema_name || '.' || {} = ?"
    assert sample_build.value(
        f"select comment {described.format('duckdb_views()', 'view_name')} "
        f"union all select comment {described.format('duckdb_tables()', 'table_name')}",
        view,
        view,
    )
    columns = sample_build.rows(
        f"select column_name, comment {described.format('duckdb_columns()', 'table_name')}", view
    )
    assert [name for name, comment in columns if not comment] == []


def test_every_view_answers_in_a_renamed_copy_that_may_read_no_file(sample_build, tmp_path):
    copy = shutil.copy(sample_build.db, tmp_path / "renamed.duckdb")
    with duckdb.connect(copy, read_only=True, config={"enable_external_access": False}) as connection:
        views = connection.sql("select schema_name || '.' || view_name from duckdb_views() where not internal")
        counts = {view: len(connection.sql(f"from {view}").fetchall()) for (view,) in views.fetchall()}
    assert counts["labels.ehapi_v1"] == counts["evidence.admission_stage"] > 0


def test_no_note_text_reaches_the_log(sample_build):
    log = (sample_build.db.parent / "logs/dbt.log").read_text(encoding="utf-8") + sample_build.output
    snippets = sample_build.rows("select snippet from evidence.note_mentions where length(snippet) > 60")
    assert snippets
    assert not [snippet for (snippet,) in snippets if snippet[20:60] in log]
