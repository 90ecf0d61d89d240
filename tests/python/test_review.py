import csv
import json
import os
import re
import shutil
import subprocess
from collections import Counter

import numpy as np
import openpyxl
import pytest
from nursing import NOTE, hapi, with_awkward_text
from scipy import stats

from hapi.review.accuracy import accuracies, agreements, interval
from hapi.review.answers import read_answers
from hapi.review.drawing import in_proportion
from hapi.review.folder import write_table
from hapi.review.sample import Item, Sample, Stratum, read_sample
from hapi.reviews import read_reviews

SMALL = ["--disagreements", 20, "--cases", 3, "--controls", 8]


@pytest.fixture(scope="module")
def drawn(sample_build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    assert hapi("review", "draw", "--db", sample_build.db, "--out", folder, "--reviewers", "Ann", "Bo", *SMALL) == 0
    return folder


@pytest.fixture
def review(drawn, tmp_path):
    return shutil.copytree(drawn, tmp_path / "review")


def as_ehapi(review):
    return {item.code: int(item.statuses["ehapi_v1"] == "case") for item in read_sample(review).items}


def fill(review, name, answers, words=("no", "yes"), change=lambda sheet: None):
    path = review / "workbooks" / f"{name}.xlsx"
    book = openpyxl.load_workbook(path)
    for item, _, answer, *_ in book["Answers"].iter_rows(min_row=2):
        answer.value = words[answers[item.value]] if item.value in answers else None
    change(book["Answers"])
    book.save(path)
    return path


def test_the_strata_cover_every_labelled_stay_and_the_weights_add_up(drawn, sample_build):
    sample = read_sample(drawn)
    labelled = sample_build.value("select count(distinct hadm_id) from labels.all_labels where status <> 'excluded'")
    assert sum(each.stays for each in sample.strata) == labelled == pytest.approx(sum(i.weight for i in sample.items))
    sizes = Counter(item.stratum for item in sample.items)
    assert (sizes.pop("agreed cases"), sizes.pop("agreed controls"), sizes.total()) == (3, 8, 20)
    disputed = {each.name: each.stays for each in sample.strata if each.name in sizes}
    assert all(abs(sizes[name] - 20 * stays / sum(disputed.values())) < 1 for name, stays in disputed.items())
    assert len({item.hadm_id for item in sample.items}) == 31
    assert len({item.stratum for item in sample.items[:6]}) > 2


def test_places_are_shared_in_proportion():
    assert in_proportion({"a": 600, "b": 300, "c": 100}, 30) == {"a": 18, "b": 9, "c": 3}
    assert in_proportion({"a": 5, "b": 1}, 30) == {"a": 5, "b": 1}


def test_the_workbook_has_the_evidence_and_no_verdict(drawn, sample_build):
    book = openpyxl.load_workbook(drawn / "workbooks/Ann.xlsx")
    text = " ".join(str(cell) for sheet in book for row in sheet.values for cell in row)
    assert not re.search(r"ehapi|cantrip|cramer|sotoodeh|stratum|new_injury|affirmed|negated|counts in", text)
    assert "SYNTHETIC" in text
    charted = {(int(stay), time) for _, stay, time, _, source, _ in book["Evidence"].values if source == "chart"}
    staged = sample_build.rows(
        "select hadm_id, strftime(staged_at, '%Y-%m-%d %H:%M') from evidence.staging_events where hadm_id in ?",
        [item.hadm_id for item in read_sample(drawn).items],
    )
    assert charted == set(staged) != set()


def test_note_text_and_unit_names_stay_text(hospital_build, tmp_path):
    build = with_awkward_text(hospital_build, tmp_path)
    assert hapi("review", "draw", "--db", build.db, "--out", tmp_path / "review") == 0
    book = openpyxl.load_workbook(tmp_path / "review/workbooks/reviewer-1.xlsx")
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {"=1+1", NOTE.replace("\x1b", " ")} <= {cell.value for cell in cells}
    assert "f" not in {cell.data_type for cell in cells}


def test_scoring_reports_agreement_and_writes_what_the_study_reads(review, capsys):
    answers, items = as_ehapi(review), read_sample(review).items
    disputed = next(item for item in items if item.stratum == "agreed controls")
    fill(review, "Ann", answers)
    fill(review, "Bo", answers | {disputed.code: 1})
    (review / "workbooks/~$Ann.xlsx").write_text("Excel's lock")
    assert hapi("review", "score", review) == 0
    text = capsys.readouterr().out
    assert "Ann and Bo agree on 97% of 31 stays" in text
    assert disputed.code in text
    assert re.search(r"ehapi_v1( +100.0% \([\d.]+% to 100.0%\)){3}", text)
    expected = {item.hadm_id: answers[item.code] for item in items if item is not disputed}
    assert read_reviews(review / "reviews.csv", [item.hadm_id for item in items]) == expected


def test_ids_that_look_like_formulas_or_numbers_reach_the_study_unchanged(drawn, tmp_path):
    labels = {"=1+1": 1, "-7": 0, "007": 1, "7": 0}
    path = write_table(tmp_path, "reviews", ["hadm_id", "label"], list(labels.items()), read_sample(drawn))
    assert "\n'=1+1," in path.read_text()
    assert read_reviews(path, labels) == labels


def test_nothing_is_overwritten(review, sample_build, capsys):
    answers = as_ehapi(review)
    fill(review, "Ann", answers)
    assert hapi("review", "score", review) == 0
    fill(review, "Ann", {code: 1 - label for code, label in answers.items()})
    before = {path: path.read_bytes() for path in review.rglob("*.*")}
    assert hapi("review", "draw", "--db", sample_build.db, "--out", review) == 1
    assert hapi("review", "score", review) == hapi("review", "score", review) == 0
    assert {path: path.read_bytes() for path in before} == before
    assert sorted(path.name for path in review.glob("reviews*")) == ["reviews-2.csv", "reviews.csv"]


@pytest.mark.parametrize(
    ("names", "is_scored"),
    [
        (["Ann", "Ann - Copy"], False),
        (["Copy of Ann", "ann_final"], False),
        (["Ann (2)", "Bo"], True),
        (["Ann", "Anna"], True),
    ],
)
def test_a_spare_copy_is_no_second_reviewer(review, capsys, names, is_scored):
    blank = (review / "workbooks/Ann.xlsx").read_bytes()
    for name in names:
        (review / f"workbooks/{name}.xlsx").write_bytes(blank)
        fill(review, name, as_ehapi(review))
    assert (hapi("review", "score", review) == 0) == (review / "reviews.csv").exists() == is_scored
    assert ("would count twice" in capsys.readouterr().err) != is_scored


def test_no_accuracy_is_given_while_a_stratum_is_unknown(review, capsys):
    fill(review, "Ann", {item.code: 1 for item in read_sample(review).items if item.stratum != "agreed controls"})
    assert hapi("review", "score", review) == 0
    assert "until a stay is settled in each of: agreed controls." in capsys.readouterr().out
    assert not (review / "accuracy.csv").exists()


def rearrange(sheet):
    sheet.title = "Mine"
    sheet["C1"] = " Answer "
    sheet.insert_cols(1)
    sheet.insert_rows(5)
    sheet.insert_rows(1, 2)
    sheet["A1"] = "March review"


@pytest.mark.parametrize("words", [(" No", "YES\u00a0"), (0, 1), (False, True), ("n", "y.")])
def test_answers_are_read_as_people_type_them(review, words):
    answers = as_ehapi(review)
    assert read_answers(fill(review, "Ann", answers, words, rearrange), read_sample(review)) == answers


def test_the_answers_sheet_may_be_saved_as_csv(review):
    answers = as_ehapi(review)
    with (review / "Ann.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows(
            openpyxl.load_workbook(fill(review, "Ann", answers))["Answers"].values
        )
    assert read_answers(review / "Ann.csv", read_sample(review)) == answers


@pytest.mark.skipif("HAPI_TEST_LIBREOFFICE" not in os.environ, reason="HAPI_TEST_LIBREOFFICE is not set")
@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_that_libreoffice_saved_is_read(review, ending):
    answers = as_ehapi(review)
    office = [
        os.environ["HAPI_TEST_LIBREOFFICE"],
        f"-env:UserInstallation={(review / 'profile').as_uri()}",
        "--headless",
    ]
    subprocess.run([*office, "--convert-to", ending, "--outdir", review, fill(review, "Ann", answers)], check=True)
    assert read_answers(review / f"Ann.{ending}", read_sample(review)) == answers


@pytest.mark.parametrize(
    ("cell", "value", "message"),
    [
        ("C2", "Zebedee had one", "row 2: the answer for R"),
        ("A3", "R0000-002", "row 3: its item is not in this sample"),
        ("B2", "B3", "Was one column sorted alone?"),
        ("C1", "verdict", "no sheet has the headings item and answer"),
        ("D1", "answer", "two answer columns"),
    ],
)
def test_a_muddled_workbook_gets_a_message(review, capsys, cell, value, message):
    def muddle(sheet):
        sheet[cell] = sheet[value].value if value == "B3" else value

    fill(review, "Ann", as_ehapi(review), change=muddle)
    assert hapi("review", "score", review) == 1
    error = capsys.readouterr().err
    assert message in error
    assert "Zebedee" not in error
    assert not list(review.glob("*.csv"))


def test_a_damaged_workbook_and_a_later_format_get_messages(review, capsys):
    (review / "workbooks/Ann.xlsx").write_text("not a workbook")
    assert hapi("review", "score", review) == 1
    (review / "sample.json").write_text(json.dumps({"format_version": 2}))
    assert hapi("review", "score", review) == 1
    assert re.search(r"(?s)Ann.xlsx is damaged.*later version", capsys.readouterr().err)


def test_kappa():
    first, second = [1] * 25 + [0] * 25, [1] * 20 + [0] * 5 + [1] * 10 + [0] * 15
    [found] = agreements({"a": dict(enumerate(first)), "b": dict(enumerate(second))})
    assert (found.share, found.kappa) == pytest.approx((0.7, 0.4))


def invented_sample(**strata):
    """Each stratum is its stays, its status and its answers."""
    items = [
        (Item(f"{name}{place}", place, name, 0, {"x": status}), answer)
        for name, (_, status, answers) in strata.items()
        for place, answer in enumerate(answers)
    ]
    described = [Stratum(name, stays, {"x": [status]}) for name, (stays, status, _) in strata.items()]
    answers = {item.code: answer for item, answer in items if answer is not None}
    return Sample("", True, 0, ["x"], described, [item for item, _ in items]), answers


def test_accuracy_is_weighted_by_the_stays_that_were_answered():
    found = accuracies(
        *invented_sample(
            a=(100, "case", [1, 1, 1, 0, None]), b=(1000, "control", [1] + [0] * 19), c=(50, "excluded", [1])
        )
    )
    assert {each.measure: each.value for each in found} == pytest.approx(
        {"sensitivity": 75 / 125, "specificity": 950 / 975, "ppv": 0.75}
    )


@pytest.mark.parametrize(("hits", "misses"), [(7, 3), (0, 12), (30, 0)])
def test_with_equal_weights_the_interval_is_clopper_pearsons(hits, misses):
    exact = stats.binomtest(hits, hits + misses).proportion_ci()
    assert interval([4] * hits, [4] * misses, 4, 4) == pytest.approx(tuple(exact), abs=0.01)


def test_the_interval_holds_a_sensitivity_whose_misses_are_seldom_sampled():
    random, truth, held = np.random.default_rng(1), 800 / (800 + 200), 0
    for _ in range(40):
        cases, controls = random.binomial(1, 0.8, 40), random.binomial(1, 0.01, 60)
        found = accuracies(*invented_sample(a=(1000, "case", cases), b=(20_000, "control", controls)))[0]
        held += found.low <= truth <= found.high
    assert held >= 38
