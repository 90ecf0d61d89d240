"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

Step = TypeVar("Step")
SECONDS_BETWEEN_LINES = 30
# Steps that were read back from a killed run come first, and say nothing about the time left.
INSTANT_SECONDS = 0.05


def tracked(steps: Sequence[Step], description: str, is_shown: bool = True) -> Iterator[Step]:
    """Yields the steps, which should take about equally long. Do not nest it."""
    console = Console(stderr=True, quiet=not is_shown)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    is_bar = is_shown and (console.is_terminal or console.is_jupyter)
    with Progress(*columns, console=console, speed_estimate_period=86_400, disable=not is_bar) as progress:
        task = progress.add_task(description, total=len(steps))
        last_line_at = time.monotonic()
        is_resuming = True
        for done, step in enumerate(steps, 1):
            started_at = time.monotonic()
            yield step
            is_resuming = is_resuming and time.monotonic() - started_at < INSTANT_SECONDS
            if is_resuming:
                progress.reset(task, completed=done)
                continue
            progress.advance(task)
            seconds_left = progress.tasks[0].time_remaining
            if not is_bar and seconds_left and time.monotonic() - last_line_at > SECONDS_BETWEEN_LINES:
                console.out(f"{description}: {done} of {len(steps)}, {timedelta(seconds=seconds_left)} left")
                last_line_at = time.monotonic()
