"""Arrow's streaming CSV parser over a Python stream.

Arrow reads ahead on a thread of its own, which aborts the process if it touches a Python object while Python is
ending. So it is given just one such object, and a parse is not over until it has let go of that.
"""

import threading
import weakref
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.csv

RELEASE_SECONDS = 5


@dataclass(eq=False)
class _Loan:
    """Both the file and the handler of odd rows."""

    read: Callable[[int], bytes]
    on_odd_row: Callable[[pyarrow.csv.InvalidRow], str]
    closed = False

    def __call__(self, row: pyarrow.csv.InvalidRow) -> str:
        return self.on_odd_row(row)

    def close(self) -> None:
        pass


def parse_csv(
    read: Callable[[int], bytes], on_odd_row: Callable[[pyarrow.csv.InvalidRow], str], delimiter: str, **options: Any
) -> Generator[pa.RecordBatch, None, None]:
    released = threading.Event()
    loan = _Loan(read, on_odd_row)
    weakref.finalize(loan, released.set)
    try:
        yield from pyarrow.csv.open_csv(
            # The buffer copies each block, so that Arrow keeps none of Python's bytes.
            pa.input_stream(pa.PythonFile(loan, mode="r"), buffer_size=1),
            parse_options=pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=True, invalid_row_handler=loan
            ),
            **options,
        )
    finally:
        del loan
        released.wait(RELEASE_SECONDS)
