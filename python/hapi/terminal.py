"""Plain tables in the terminal. Nothing in a cell is read as markup."""

from rich import box
from rich.console import Console
from rich.table import Table


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False, width=None if Console().is_terminal else 160)


def table(*headings: str) -> Table:
    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        made.add_column(heading, overflow="fold")
    return made
