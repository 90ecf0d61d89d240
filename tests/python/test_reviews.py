import pytest

from hapi.errors import HapiError
from hapi.reviews import read_reviews

STAYS = [100001, 100002, 100003]


def read(tmp_path, text, stays=STAYS):
    (tmp_path / "reviews.csv").write_bytes(text.encode())
    return read_reviews(tmp_path / "reviews.csv", stays)


@pytest.mark.parametrize(
    "text",
    [
        "hadm_id,label\n100001,1\n100002,0\n",
        "\ufeffWard 4 reviews;;\r\nLabel;comment;HADM_ID\r\n1,0;heel;100.001\r\n;;\r\n0,0;;100002\r\n",
        'hadm_id,label\n"100,001", Yes\n100002.0,FALSE\n100001,1.0',
    ],
)
def test_files_as_spreadsheets_save_them(tmp_path, text):
    assert read(tmp_path, text) == {100001: 1, 100002: 0}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("100001,1\n100009,1", "row 2 below the header: the hadm_id '100009' is no stay"),
        ("1.00001E+05,1", "is no stay"),
        ("100001.5,1", "is no stay"),
        ("100001,1\n100002,0\n100001,0", "row 3 below the header: row 1 gives this stay the other label"),
        ("100001,", r"the label \(empty\) is neither"),
        ("100001,2", "the label '2' is neither"),
        ("100001,Mr Smith has one", r"the label \(a text of 16 characters\)"),
        ("", "no reviews"),
    ],
)
def test_nothing_doubtful_passes(tmp_path, rows, message):
    with pytest.raises(HapiError, match=message):
        read(tmp_path, f"hadm_id,label\n{rows}\n")


def test_text_ids_match_as_they_are(tmp_path):
    assert read(tmp_path, "hadm_id,label\n007,1\n7,0\n", ["7", "007"]) == {"007": 1, "7": 0}
    with pytest.raises(HapiError, match="leading zeros"):
        read(tmp_path, "hadm_id,label\n7,1\n", ["007"])


def test_a_text_id_of_digits_is_found_as_a_spreadsheet_shows_a_number(tmp_path):
    path = tmp_path / "reviews.csv"
    path.write_text('hadm_id,label\n100001.0,1\n"100,002",0\n')
    assert read_reviews(path, ["100001", "100002"]) == {"100001": 1, "100002": 0}
