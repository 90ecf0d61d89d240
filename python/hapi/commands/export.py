import argparse
from pathlib import Path

from hapi.commands.options import add_db_option, path, whole_number

HELP = "write the public views as Parquet or CSV, and the labels for MEDS"


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write each public view as a file, with a data dictionary and labels in the MEDS label schema."
    parser.add_argument("--out", type=path, default=Path("export"), metavar="FOLDER", help="default: %(default)s")
    parser.add_argument("--format", choices=["parquet", "csv"], default="parquet", help="default: %(default)s")
    parser.add_argument("--note-text", action="store_true", help="include the snippets of notes")
    parser.add_argument(
        "--predict-at-hours",
        type=whole_number(minimum=0),
        default=0,
        metavar="H",
        help="the MEDS prediction time, in hours from admission (default: %(default)s)",
    )
    add_db_option(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.database import connect
    from hapi.export.folder import export

    with connect(arguments.db) as connection:
        folder = arguments.out.expanduser()
        count = export(connection, folder, arguments.format, arguments.note_text, arguments.predict_at_hours)
    holds = "ids and note text" if arguments.note_text else "ids, and no note text"
    print(f"Wrote {count} views, dictionary.csv and the MEDS labels to {folder}. They hold {holds}.")
