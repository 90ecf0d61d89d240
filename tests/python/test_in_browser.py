"""The pages in Chromium, with the network off."""

import os

import pytest
from nursing import NOTE, SCRIPT, hapi, with_awkward_text

CHROMIUM = os.environ.get("HAPI_TEST_CHROMIUM")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="HAPI_TEST_CHROMIUM is not set")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def opened(browser, tmp_path):
    """Runs a command whose last option takes the page's path, and opens that page."""
    context, troubles = browser.new_context(offline=True), []
    page = context.new_page()
    for event in ("console", "pageerror", "requestfailed"):
        page.on(event, lambda trouble: troubles.append(trouble))
    page.on("dialog", lambda dialog: (troubles.append(dialog), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or troubles.append(request))

    def open_page(*command):
        assert hapi(*command, tmp_path / "page.html") == 0
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    yield open_page
    context.close()
    assert troubles == []


def cells(page, table):
    found = page.locator(f"#{table} tbody tr")
    return found.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))")


@pytest.mark.parametrize("is_masked", [True, False])
def test_the_reports_figures_are_the_databases(opened, sample_build, is_masked):
    page = opened("report", "--db", sample_build.db, *["--unmasked"] * (not is_masked), "--out")

    def shown(count):
        return str(count) if not is_masked else "<13" if count < 13 else str(5 * round(count / 5))

    summary = sample_build.rows(
        "select cases + controls, cases from comparison.definition_summary order by display_order"
    )
    assert [row[2:4] for row in cells(page, "summary")] == [[shown(stays), shown(cases)] for stays, cases in summary]

    units = sample_build.rows(
        "select unit, cases, stays from quality.unit_rates where version = 2 and charted_days > 0"
    )
    assert {row[0].split()[-1]: row[1:3] for row in cells(page, "unit-rates")[:-1]} == {
        unit: [shown(cases), shown(stays)] for unit, cases, stays in units
    }

    for table, view in [("sources", "source_agreement"), ("overlap", "definition_overlap")]:
        counts = {row[1:5]: row[5] for row in sample_build.rows(f"from comparison.{view}")}
        drawn = {tuple(cell == "yes" for cell in row[:4]): row[4] for row in cells(page, table)}
        assert len(drawn) == 15
        assert drawn == {members: shown(counts.get(members, 0)) for members in drawn}

    if not is_masked:
        cases = sample_build.value("select sum(label) from labels.ehapi_v2")
        assert [sum(int(row[1]) for row in cells(page, table)) for table in ("onsets", "stages")] == [cases, cases]
        assert sum(int(row[1]) for row in cells(page, "against-cramer_v1")) == sample_build.value(
            "select count(*) from comparison.stay_statuses where (ehapi_v2 = 'case') <> (cramer_v1 = 'case')"
        )
        assert sum(map(int, page.locator("#stage-changes .worse").all_inner_texts())) == sample_build.value(
            "select count(*) from evidence.admission_stage join evidence.discharge_stage using (hadm_id) "
            "where discharge_stage >= 2 and discharge_stage > admission_stage"
        )


def test_unit_names_and_notes_are_shown_as_text(opened, hospital_build, tmp_path):
    build = with_awkward_text(hospital_build, tmp_path)
    assert SCRIPT in opened("report", "--db", build.db, "--unmasked", "--out").inner_text("#unit-rates")
    stay = build.value("select min(hadm_id) from evidence.note_mentions")
    assert NOTE in opened("explain", stay, "--db", build.db, "--html").text_content("#entries")
