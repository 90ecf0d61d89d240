import argparse
import re
import sys
from pathlib import Path

from hapi.commands.options import add_db_option, path

HELP = "show one stay's timeline, and why each definition labels it as it does"


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Show a stay's wounds, mentions and codes against the 24, 48 and 72 h lines, with each verdict."
    )
    parser.add_argument("hadm_id", metavar="HADM_ID", help="the hospital stay")
    parser.add_argument(
        "--html", type=path, nargs="?", const=True, metavar="FILE", help="write a page (default: stay-HADM_ID.html)"
    )
    parser.add_argument("--note-text", action="store_true", help="quote the notes even if the output is no terminal")
    add_db_option(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.database import connect
    from hapi.explain.stay import read_stay

    with connect(arguments.db) as connection:
        stay = read_stay(connection, arguments.hadm_id)
    if arguments.html:
        from hapi.explain.page import write_stay

        name = re.sub(r"[^\w-]", "_", str(stay.facts["hadm_id"]))
        page = Path(f"stay-{name}.html") if arguments.html is True else arguments.html
        write_stay(stay, page)
        print(f"Wrote {page}. It holds this patient's record and note text.")
    else:
        from hapi.explain.terminal import print_stay

        print_stay(stay, arguments.note_text or sys.stdout.isatty())
