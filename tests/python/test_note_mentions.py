import csv
import shutil

import duckdb
import pytest
from building import PROJECT, run_dbt
from invented import LONG_NOTE, PUBLISHED, load_note_sentences

SENTENCES = load_note_sentences()
STAYS = {patient.story: patient.hadm_id for patient, _ in SENTENCES}
V1_LABELS = f"from labels.all_labels where definition || '_v' || version in {tuple(PUBLISHED)} order by all"


def mentions_by_stay(built):
    found = {}
    for stay, *mention in built.rows(
        "select hadm_id, assertion, cue, stage, site, is_present_on_admission from evidence.note_mentions "
        "order by mention_number"
    ):
        found.setdefault(stay, []).append(mention)
    return found


def in_words(mention, with_cue):
    assertion, cue, stage, site, on_admission = mention
    words = [assertion, with_cue and f"by {cue}", stage, site and f"at {site}", on_admission and "on admission"]
    return " ".join(filter(None, words))


@pytest.fixture(scope="module")
def mentions(invented_build):
    return mentions_by_stay(invented_build)


@pytest.mark.parametrize(("patient", "expected"), SENTENCES, ids=lambda value: getattr(value, "story", ""))
def test_sentence(mentions, patient, expected):
    found = mentions.get(patient.hadm_id, [])
    assert [in_words(mention, " by " in words) for mention, words in zip(found, expected, strict=True)] == expected


def test_a_mention_has_a_cue_unless_it_is_affirmed(invented_build):
    assert invented_build.rows("from evidence.note_mentions where (assertion = 'affirmed') <> (cue is null)") == []


def test_an_admitting_diagnosis_is_no_note(invented_build):
    assert invented_build.value("select count(*) from evidence.term_mentions where is_admitting_diagnosis") > 0
    assert invented_build.rows("from evidence.note_mentions where category is null") == []


def test_every_mention_of_a_sentence_that_never_ends_is_read(mentions):
    assert [mention[0] for mention in mentions[LONG_NOTE.hadm_id]] == ["negated", "affirmed"] * 1000


def build_with_seed_rows(invented_build, scratch, selected, added):
    """Builds again after rows are added to the seeds of a copy of the project, saved as Excel saves them."""
    project = scratch / "project"
    for folder in ["macros", "models", "seeds"]:
        shutil.copytree(PROJECT / folder, project / folder)
    shutil.copy(PROJECT / "dbt_project.yml", project)
    for seed, rows in added.items():
        path = project / "seeds" / f"{seed}.csv"
        old_rows = list(csv.reader(path.read_text(encoding="utf-8").splitlines()))
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file).writerows([*old_rows, *rows, [""] * len(old_rows[0])])
    shutil.copy(invented_build.db, scratch)
    arguments = ["build", "--project-dir", project, "--select", *selected]
    return run_dbt(scratch, invented_build.db.parent / "data", arguments)


def test_edited_seeds_are_plain_text_and_move_v2_but_never_v1(invented_build, tmp_path):
    added = {
        "note_terms": [['"Type [A.1]" lesion (o\'clock*)', "Term ", ""], ["lesión por presión", "term", ""]],
        "note_cues": [[r"kein {{ x }}\d", "Negated", " Before", "", ""], ["He", "new clause", "either", "", "Again"]],
    }
    built = build_with_seed_rows(invented_build, tmp_path, ["note_terms+", "note_cues+"], added)
    assert built.returncode == 0, built.output
    found = mentions_by_stay(built)
    assert found[STAYS["""Has a "type [A.1]" lesion (o'clock*)."""]][0][0] == "affirmed"
    assert STAYS["""Has a "type [AX1]" lesion (o'clock*)."""] not in found
    assert found[STAYS["Lesión por presión on heel."]][0][3] == "heel"

    stay = STAYS[r"Kein {{ x }}\d bedsore."]
    statuses = "select ehapi_v1, ehapi_v2 from comparison.stay_statuses where hadm_id = ?"
    assert invented_build.rows(statuses, stay) == [("case", "case")]
    assert built.rows(statuses, stay) == [("case", "control")]
    assert built.rows(V1_LABELS) == invented_build.rows(V1_LABELS)


def test_an_unknown_kind_stops_the_build(invented_build, tmp_path):
    added = {"note_cues": [["nada", "negative", "before", "", ""]]}
    built = build_with_seed_rows(invented_build, tmp_path, ["note_cues", "note_phrases"], added)
    assert built.returncode != 0
    assert 'seeds/note_cues.csv: the phrase "nada" has the unknown kind "negative". The kinds are: ' in built.output
    assert not built.value("select bool_and(is_finished) from quality.build_info")


@pytest.mark.parametrize(
    ("seed", "row", "fault"),
    [
        ("note_cues", ["nada", "negated", "left", None], 'has the unknown direction "left"'),
        ("note_cues", ["nada", "negated", None, None], 'has the unknown direction ""'),
        ("note_cues", ["nada", "negated, hypothetical", "before", None], "has the unknown kind"),
        ("note_cues", ["nada", "negated", "before", "far"], 'has the reach "far"'),
        ("note_cues", ["With-out", "historical", "before", None], "is listed twice with different meanings"),
        ("note_cues", ["#NAME?", "negated", "before", None], "is a formula error"),
        ("note_terms", [None, "term"], "has no words"),
        ("note_details", ["st v", "stage", "stage 5"], 'has the unknown stage "stage 5"'),
        ("note_details", ["wrist", "site", None], "has no value"),
    ],
)
def test_a_slip_in_a_seed_is_named(invented_build, tmp_path, seed, row, fault):
    model = invented_build.db.parent / "target/compiled/hapi/models/evidence/note_phrases.sql"
    with duckdb.connect(shutil.copy(invented_build.db, tmp_path)) as copy:
        copy.execute(f"insert into seeds.{seed} values ({'?, ' * len(row)} null)", row)
        [(message,)] = copy.sql(model.read_text(encoding="utf-8")).filter("fault is not null")["fault"].fetchall()
    assert message.startswith(f"seeds/{seed}.csv")
    assert fault in message
