"""What the two benchmarks of the definitions study share: one definition's splits, and a stopwatch."""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pyarrow as pa

from hapi.commands.options import add_db_option
from hapi.database import connect
from hapi.studies.definitions.cohort import load_cohort
from hapi.studies.definitions.design import Design, plan
from hapi.studies.definitions.documents import choose_cutoffs, document_batches
from hapi.studies.definitions.options import TEST_SETS
from hapi.studies.runs import SYNTHETIC_NOTICE, Build

DEFINITION = "ehapi_v1"
SEED = 0


@dataclass
class Seconds:
    wall: float = 0
    cpu: float = 0

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} CPU s)"


@contextmanager
def timed() -> Iterator[Seconds]:
    seconds, wall, cpu = Seconds(), time.perf_counter(), time.process_time()
    yield seconds
    seconds.wall, seconds.cpu = time.perf_counter() - wall, time.process_time() - cpu


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_db_option(parser)
    return parser


def load(arguments: argparse.Namespace) -> tuple[Design, list[pa.ChunkedArray], Build]:
    """The ten splits, without the holdout, and the documents."""
    with connect(arguments.db) as connection:
        build = Build.of(connection)
        cohort = load_cohort(connection, choose_cutoffs(connection, SEED).stays)
        documents = [batch["document"] for batch in document_batches(connection, cohort.stays)]
    design = plan(cohort, {}, [DEFINITION], TEST_SETS, False, SEED)
    if build.is_synthetic:
        print(SYNTHETIC_NOTICE)
    print(f"{DEFINITION}: {len(design.final_splits[0].train):,} training and {len(design.test_sets[0]):,} test stays")
    return replace(design, final_splits=design.final_splits[:TEST_SETS]), documents, build
