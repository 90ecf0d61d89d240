"""Event times and documents: nothing from the event onwards, and no keyword, reaches a document."""

import shutil
from datetime import datetime, timedelta
from itertools import product

import duckdb
import pandas as pd
import pytest

import hapi

START = datetime(2150, 1, 1)


def at(hours):
    return START + timedelta(hours=hours)


@pytest.fixture
def documents_of(invented_build, tmp_path):
    """Runs the stored function, in a renamed copy, over notes of (hadm_id, written, known, text)."""

    def run(notes, cutoffs):
        copy = shutil.copy(invented_build.db, tmp_path / "renamed.duckdb")
        frame = pd.DataFrame(
            [(number, stay, at(written), at(known), text) for number, (stay, written, known, text) in enumerate(notes)],
            columns=["note_id", "hadm_id", "written_at", "known_at", "note_text"],
        )
        with duckdb.connect(copy) as connection:
            connection.register("frame", frame)
            connection.execute("drop view core.notes; create table core.notes as from frame")
        with duckdb.connect() as connection:
            connection.execute(f"attach '{copy}' as other (read_only); use other")
            times = [(stay, at(hours)) for stay, hours in cutoffs]
            connection.register("times", pd.DataFrame(times, columns=["hadm_id", "predict_at"]))
            found = connection.sql("select document from features.note_documents('times') order by hadm_id, predict_at")
            return [document for (document,) in found.fetchall()]

    return run


def test_a_document_is_the_notes_known_before_the_time_in_order(documents_of):
    notes = [(1, 9, 9, "second"), (1, 2, 20, "first"), (1, 30, 30, "on the dot"), (1, 3, 31, "stored late")]
    notes += [(1, 24, 47.99, "untimed"), (1, 1, 1, None), (2, 1, 1, "another stay")]
    assert documents_of(notes, [(1, 5), (1, 10), (1, 30), (1, 30), (1, 48)]) == [
        "second",
        "first\n\nsecond",
        "first\n\nstored late\n\nsecond\n\nuntimed\n\non the dot",
    ]


def test_keywords_are_removed_and_none_forms_by_joining_or_removal(documents_of):
    texts = [
        ["No Pressure-Ulcers. Decubitus\u00a0sore: none"],
        ["low blood pressure", "Ulcer of the stomach"],
        ["pressure bed sore ulcer"],
        ["pressure of 90, gastric ulcer"],
    ]
    notes = [(stay, place, place, text) for stay, own in enumerate(texts) for place, text in enumerate(own)]
    assert documents_of(notes, [(stay, 9) for stay in range(len(texts))]) == [
        "No [...]. [...]: none",
        "low blood [...] of the stomach",
        "pressure [...] ulcer",
        "pressure of 90, gastric ulcer",
    ]


def test_no_arrangement_of_the_keywords_parts_leaves_one(documents_of, invented_build):
    arrangements = list(product(["bed", "pressure-", "decub", "sore", "ULCERS", "bedsore"], repeat=4))
    notes = [
        (stay, half, half, " ".join(parts[2 * half :][:2]))
        for stay, parts in enumerate(arrangements)
        for half in (0, 1)
    ]
    documents = documents_of(notes, [(stay, 9) for stay in range(len(arrangements))])
    keyword = invented_build.value(r"select '(?i)\b(' || string_agg(pattern, '|') || ')\b' from seeds.v1_keywords")
    assert len(documents) == len(arrangements)
    assert invented_build.rows("from unnest(?) as t(text) where regexp_matches(text, ?)", documents, keyword) == []


def test_the_event_is_the_first_staging_or_affirmed_keyword_after_24_hours(invented_build):
    admitted = dict(invented_build.rows("select hadm_id, admitted_at from core.stays"))
    evidence = invented_build.rows(
        "select hadm_id, staged_at from evidence.staging_events union all select hadm_id, written_at "
        "from evidence.keyword_matches where drop_reason is null and negation_cue is null and not is_followed_by_colon"
    )
    hours = [(stay, time, (time - admitted[stay]) / timedelta(hours=1)) for stay, time in evidence]
    assert 24 in [elapsed for _, _, elapsed in hours]
    expected = {stay: time for stay, time, elapsed in sorted(hours, reverse=True) if elapsed > 24}
    found = dict(invented_build.rows("select hadm_id, event_at from features.event_times"))
    assert found == {stay: expected.get(stay) for (stay,) in invented_build.rows("select hadm_id from core.notes")}


def test_consensus_needs_the_same_label_from_all_four_published_definitions(sample_build):
    statuses = sample_build.rows(
        "select hadm_id, ehapi_v1, cantrip_v1, cramer_v1, sotoodeh_v1 from comparison.stay_statuses"
    )
    labels = {("case",) * 4: 1, ("control",) * 4: 0}
    expected = {(row[0], labels.get(row[1:]), 0 < row.count("case") < 4) for row in statuses}
    assert (
        set(sample_build.rows("select hadm_id, consensus_label, is_disputed from features.definition_consensus"))
        == expected
    )


def test_the_studys_documents_end_before_the_event_and_the_discharge(sample_build):
    documents = hapi.documents(db=sample_build.db).set_index("hadm_id")
    notes = sample_build.rows(
        "select hadm_id, known_at, coalesce(event_at, discharged_at), note_text "
        "from core.notes join features.event_times using (hadm_id) where length(note_text) > 400"
    )
    later = [(stay, text) for stay, known_at, end, text in notes if known_at >= end and stay in documents.index]
    assert len(later) > 100
    assert not [stay for stay, text in later if text[:400] in documents["document"][stay]]
    assert documents["document"].notna().all()
    assert documents["document"].str.contains("[...]", regex=False).any()
    assert not documents["document"].str.contains(r"(?i)\b(?:pressure|bed|decub\w*)[\s-]+(?:ulcer|sore)s?\b").any()


def test_documents_for_own_times_keep_the_rows_and_refuse_unknown_stays(sample_build):
    [(stay, first)] = sample_build.rows("select hadm_id, first_note_at from features.event_times order by 1 limit 1")
    times = pd.DataFrame({"hadm_id": stay, "predict_at": [first + timedelta(seconds=1), first]}, index=[7, 3])
    assert hapi.documents(times, db=sample_build.db)["document"].notna().to_dict() == {7: True, 3: False}
    with pytest.raises(hapi.HapiError, match="2 of the cut-offs name no stay"):
        hapi.documents(times.assign(hadm_id=1), db=sample_build.db)
