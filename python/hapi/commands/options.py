"""Options that several subcommands take."""

import argparse
from collections.abc import Callable
from pathlib import Path


def add_db_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--db", type=path, metavar="FILE", help="the DuckDB file (default: HAPI_DB, or hapi.duckdb)")


def add_source_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=path, metavar="FOLDER", help="the source files (default: HAPI_DATA, or the synthetic sample)"
    )
    parser.add_argument("--source", help="mimic_iii, mimic_iv or hospital (default: HAPI_SOURCE, or mimic_iii)")


def path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("expected a path, not an empty value")
    return Path(text)


def whole_number(minimum: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < minimum:
            raise argparse.ArgumentTypeError(f"expected a whole number of {minimum} or more, not {text!r}")
        return int(text)

    return parse
