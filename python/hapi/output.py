"""What every command that writes a file for people needs."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hapi.errors import HapiError

# A spreadsheet runs a CSV cell that starts so as a formula, unless an apostrophe is put before it.
FORMULA_START = r"^([=+\-@\t\r'])"
SYNTHETIC_NOTICE = "SYNTHETIC data: this shows that the method works, and nothing about patients."


def as_cell(text: str) -> str:
    return re.sub(FORMULA_START, r"'\1", text)


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey and a workbook cannot hold."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)


def replace_file(new: Path, target: Path) -> None:
    """The file that takes another's place is no more readable than that one was."""
    if target.exists():
        new.chmod(new.stat().st_mode & target.stat().st_mode)
    new.replace(target)


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Gives a path to write, which becomes the target only if all goes well."""
    if not target.parent.is_dir():
        raise HapiError(f"The folder {target.parent} does not exist. Create it, or name another place.")
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        yield partial
        replace_file(partial, target)
    finally:
        partial.unlink(missing_ok=True)
