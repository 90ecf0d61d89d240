import html
import re

import numpy as np
import pandas as pd
import pytest
from invented import VIEWS
from matplotlib.figure import Figure
from nursing import FORMULA, SCRIPT, altered, hapi, with_awkward_text

from hapi.database import connect
from hapi.report import charts, rates
from hapi.report.masking import Reader, exact, rounded
from hapi.studies.run_writer import start_run
from hapi.studies.runs import Build


def report(build, folder, *options):
    assert hapi("report", "--db", build.db, "--out", folder / "report.html", *options) == 0
    return (folder / "report.html").read_text(encoding="utf-8")


def words(page):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)).split())


@pytest.fixture(scope="module")
def page(sample_build, tmp_path_factory):
    return report(sample_build, tmp_path_factory.mktemp("report"))


def test_the_flows_are_the_databases_counts_rounded(page, sample_build):
    for view in VIEWS:
        flow = words(page.partition(f'id="{view}"')[2])
        for status, stays in sample_build.rows(f"select status, count(*) from labels.{view} group by status"):
            assert abs(int(re.search(rf"(\d+) {status}", flow)[1]) - stays) <= 2


def test_every_count_on_the_page_is_masked_or_rounded(page):
    counts = re.findall(r'<(?:td|b|span class="number")[^>]*>([\d,]+)</', page)
    assert len(counts) > 100
    assert [count for count in map(int, (each.replace(",", "") for each in counts)) if count < 15 or count % 5] == []


def test_the_page_has_no_id_and_no_note_text_and_fetches_nothing(page, sample_build):
    text = words(page)
    assert not {str(stay) for (stay,) in sample_build.rows("select hadm_id from core.stays")} & set(
        re.findall(r"\d+", text)
    )
    snippets = sample_build.rows("select snippet from evidence.note_mentions where length(snippet) > 30")
    assert not [snippet for (snippet,) in snippets if snippet[:30] in text]
    assert {address[:5] for address in re.findall(r'(?:src|href)="([^#"]+)"', page)} == {"data:"}
    assert "SYNTHETIC" in text


def test_a_total_never_gives_away_a_small_count():
    for cells in np.random.default_rng(0).integers(0, [11, 25, 25, 25], (20_000, 4)):
        for size in (2, 4):
            small, *others = map(rounded, cells[:size])
            total = rounded(cells[:size].sum())
            least = max(small.least, total.least - sum(other.most for other in others))
            most = min(small.most, total.most - sum(other.least for other in others))
            assert least <= cells[0] <= most
            assert least < most or cells[0] == 0


def test_databases_that_differ_in_a_small_count_give_the_same_page(hospital_build, tmp_path):
    """Every total, rate, interval, bar and chart is then the same, so none can give the count away."""
    cases = hospital_build.value("select sum(label) from labels.ehapi_v2")
    few = next(few for few in range(1, 5) if rounded(cases - few) == rounded(cases - few - 1))

    def with_cases_on_a_small_unit(count):
        return altered(
            hospital_build,
            tmp_path,
            f"""
            delete from staging.stg_unit_stays;
            insert into staging.stg_unit_stays by name
            select hadm_id, admitted_at as entered_at, if(hadm_id::int % 4 = 0, 'Small', 'Large') as unit
            from core.stays;
            create table listed as select * replace (
                if(row_number() over (partition by definition, version order by hadm_id) <= {count}, 'Small', 'Large')
                as unit_at_onset,
                if(row_number() over (partition by definition, version order by hadm_id) <= {count}, 'ear', 'heel')
                as site
            ) from quality.case_list;
            create or replace view quality.case_list as from listed
            """,
        )

    first, second = (report(with_cases_on_a_small_unit(count), tmp_path) for count in (few, few + 1))
    assert first == second
    assert "Small <13" in words(first)
    assert 'id="funnel"' in first
    assert f"Small {few} " in words(report(with_cases_on_a_small_unit(few), tmp_path, "--unmasked"))


@pytest.mark.parametrize(
    ("sizes", "shown"),
    [
        ({"b": 21, "a": 19, "c": 40}, {"c": "40", "a": "20", "b": "20"}),
        ({"a": 40, "b": 3}, {"a": "40"}),
        ({"a": 40, "b": 9, "c": 9}, {"a": "40", "rest": "20"}),
    ],
)
def test_neither_the_order_nor_the_names_of_rows_say_more_than_their_counts(sample_build, sizes, shown):
    with connect(sample_build.db) as connection:
        sql = f"select unnest({list(sizes)}) as name, unnest({list(sizes.values())}) as stays"
        found = Reader(connection, is_masked=True).groups(sql, "stays", "rest")
    assert [(row["name"], str(row["stays"])) for row in found] == list(shown.items())


def test_unmasked_rates_are_those_of_the_view(sample_build):
    for cases, stays, days, *expected in sample_build.rows(
        "select cases, stays, charted_days, columns('^per_') from quality.unit_rates where charted_days > 0"
    ):
        found = [rates.per_100(exact(cases), exact(stays)), rates.per_1000(exact(cases), exact(days))]
        assert [part for rate in found for part in vars(rate).values()] == pytest.approx(expected, abs=1e-6)


def test_the_funnel_names_the_units_beyond_its_outer_limits():
    cases = {"high": 150, "a little high": 125, "usual": 100, "low": 5}
    units = [{"name": name, "cases": rounded(count), "charted_days": rounded(10_000)} for name, count in cases.items()]
    found = charts.funnel(units, {"cases": rounded(400), "charted_days": rounded(40_000)})
    assert (found["above"], found["below"]) == (["high"], ["low"])


def test_the_funnel_does_not_clear_a_unit_whose_count_is_masked():
    counts = {"small": (12, 100), "large": (3, 1000), "usual": (100, 10_000)}
    for count, above, undecided in [(rounded, [], ["small"]), (exact, ["small"], [])]:
        units = [{"name": name, "cases": count(a), "charted_days": count(b)} for name, (a, b) in counts.items()]
        found = charts.funnel(units, {"cases": count(115), "charted_days": count(11_100)})
        assert (found["above"], found["undecided"]) == (above, undecided)


def test_the_summary_says_what_time_it_covers_and_who_is_left_out(page, hospital_build, tmp_path):
    build = altered(
        hospital_build,
        tmp_path,
        """
        update core.stays set discharged_at = discharged_at + interval 2 years where hadm_id::int % 2 = 0;
        update core.stays set discharged_at = '2190-01-01' where hadm_id = (select min(hadm_id) from core.stays)
        """,
    )
    text = words(report(build, tmp_path, "--definition", "cantrip_v1"))
    assert "Stays that ended in 2150 to 2152." in text
    assert "leaves out patients who died" not in text
    assert "Stays that ended" not in words(page)
    assert "leaves out patients who died" in words(page)


def test_months_are_only_for_a_hospital_that_asks_and_names_stay_text(hospital_build, sample_build, tmp_path):
    build = with_awkward_text(hospital_build, tmp_path)
    for options in ([], ["--unmasked"]):
        page = report(build, tmp_path, *options)
        assert ('id="control-chart"' in page) == ("not to be passed around" in page) == bool(options)
        assert "<script" not in page
        assert "Zebedee" not in page
        assert SCRIPT in words(page)
        assert FORMULA in words(page)
    assert 'id="control-chart"' not in report(sample_build, tmp_path, "--unmasked")


def test_a_build_without_stays_has_a_report(hospital_build, tmp_path):
    build = altered(hospital_build, tmp_path, "delete from core.stays; delete from evidence.eligibility")
    assert "0 cases in 0 eligible stays" in words(report(build, tmp_path, "--unmasked"))


def test_any_run_is_shown_without_its_ids_words_or_small_counts(hospital_build, tmp_path):
    estimates = [["auroc", 0.8123, 0.7, 0.9], ["sensitivity", 3 / 7, 0.1, 0.8], ["specificity", 0.7512, 0.73, 0.77]]
    metrics = pd.DataFrame(estimates, columns=["metric", "value", "low", "high"]).assign(model=SCRIPT, cases=7)
    metrics = pd.concat([metrics, metrics.tail(1).assign(model="large")])
    tables = {
        "metrics": metrics,
        "subgroups": metrics.assign(group="Centenarians"),
        "predictions": pd.DataFrame({"hadm_id": [987654]}),
        "leading_words": pd.DataFrame({"word": ["Zebedee"]}),
    }
    with connect(hospital_build.db) as connection:
        build = Build.of(connection)
    with start_run("new-idea", {"test_share": 0.25, "depth": 4}, 9, build, None, tmp_path / "run") as writer:
        writer.finish(tables, {"roc": Figure()}, ["It had 7 cases. They were old.", "It is only research."])

    masked, unmasked = (
        report(hospital_build, tmp_path, *more, "--runs", tmp_path / "run") for more in ([], ["--unmasked"])
    )
    assert "25% of the patients were held out for testing. Depth: 4. The seed was 9" in words(masked)
    assert f"{SCRIPT} 0.81 (0.70 to 0.90) masked masked large 0.75 (0.73 to 0.77) It is only research." in words(masked)
    for part in ("It had 7 cases", "0.429", "Centenarians", "image/png"):
        assert (part in masked, part in unmasked) == (False, True)
    for part in ("987654", "Zebedee"):
        assert part not in words(unmasked)


def test_a_run_of_another_build_and_an_unknown_definition_are_refused(sample_build, tmp_path, capsys):
    with start_run("old", {}, 0, Build("other", "mimic_iii", True, "", ""), None, tmp_path / "run") as writer:
        writer.finish({}, {}, [])
    for options in (["--runs", tmp_path / "run"], ["--definition", "x; drop"]):
        assert hapi("report", "--db", sample_build.db, "--out", tmp_path / "report.html", *options) == 1
    assert re.search(r"(?s)of another build.*Choose from: ehapi_v1", capsys.readouterr().err)
    assert not (tmp_path / "report.html").exists()
