"""The `hapi` command."""

import argparse
import sys
from collections.abc import Sequence

from hapi.commands import build, convert, explain, export, import_, report, review, score, study, synth
from hapi.errors import HapiError

COMMANDS = {
    "build": build,
    "convert": convert,
    "explain": explain,
    "export": export,
    "import": import_,
    "review": review,
    "report": report,
    "synth": synth,
    "study": study,
    "score": score,
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (HapiError, OSError) as error:
        print(f"hapi {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"hapi {arguments.command}: interrupted", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hapi", description="Hospital-acquired pressure injury labels from hospital records."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, command in COMMANDS.items():
        command.define(commands.add_parser(name, help=command.HELP))
    return parser
