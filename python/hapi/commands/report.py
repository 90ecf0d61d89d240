import argparse
from pathlib import Path

from hapi.commands.options import add_db_option, path
from hapi.defaults import DEFAULT_DEFINITION

HELP = "write one HTML page about the cases, units and definitions, to pass around"


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write a page that opens offline. It has no ids and no note text, and masks small counts."
    parser.add_argument("--out", type=path, metavar="FILE", help="default: report.html, or report-unmasked.html")
    parser.add_argument(
        "--definition",
        default=DEFAULT_DEFINITION,
        metavar="VIEW",
        help="whose cases to describe (default: %(default)s)",
    )
    parser.add_argument(
        "--unmasked",
        action="store_true",
        help="exact counts and a hospital's monthly control chart; not to pass around",
    )
    parser.add_argument(
        "--runs",
        type=path,
        nargs="*",
        metavar="FOLDER",
        help="the studies to show (default: this build's, in runs/ beside the database)",
    )
    add_db_option(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.report.page import write_report

    page = arguments.out or Path("report-unmasked.html" if arguments.unmasked else "report.html")
    runs = write_report(page, arguments.db, arguments.definition, not arguments.unmasked, arguments.runs)
    counts = (
        "Its counts are exact, so do not pass it around"
        if arguments.unmasked
        else "It masks small counts (see --unmasked)"
    )
    print(f"Wrote {page}. {counts}. Studies of this build: {', '.join(run.study for run in runs) or 'none'}.")
