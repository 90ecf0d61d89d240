"""Finds the header of a CSV file, which a spreadsheet may have put below a title."""

import codecs
import csv
import io
from dataclasses import dataclass

from hapi.errors import HapiError
from hapi.sources.columns import as_column_name
from hapi.sources.tables import SourceTable

SEARCHED_LINES = 20
SNIFFED_CHARACTERS = 2000
DELIMITERS = ",;\t|"


@dataclass(frozen=True)
class Header:
    names: list[str]
    delimiter: str
    end: int  # the byte at which the rows start


def find_header(start_of_file: bytes, table: SourceTable) -> Header:
    """The first of the opening rows that names most of the table's columns."""
    text = codecs.getincrementaldecoder("utf-8")().decode(start_of_file)
    if not text.strip():
        raise HapiError("it is empty. A table needs a header, even if it has no rows.")
    lines = io.StringIO(text, newline="").readlines()
    if "\0" in lines[0]:
        raise UnicodeError
    candidates = (_row_at(lines, place) for place in range(min(len(lines), SEARCHED_LINES)))
    return max(candidates, key=lambda row: len(set(map(as_column_name, row.names)).intersection(table.columns)))


def _row_at(lines: list[str], place: int) -> Header:
    first = lines[place].lstrip("\ufeff")
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(DELIMITERS, key=first.count, reverse=True)
    try:
        delimiter = sniffer.sniff(first[:SNIFFED_CHARACTERS], DELIMITERS).delimiter
        reader = csv.reader([first, *lines[place + 1 :]], delimiter=delimiter, skipinitialspace=True)
        names = next(reader)
    except csv.Error:
        return Header([first], ",", len("".join(lines[: place + 1]).encode()))
    return Header(names, delimiter, len("".join(lines[: place + reader.line_num]).encode()))
