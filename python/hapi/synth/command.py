"""What `hapi synth` shows in the terminal."""

from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from hapi.synth.hospital import synthesise
from hapi.synth.settings import Settings


def synthesise_with_progress(folder: Path, settings: Settings) -> None:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Writing stays", total=settings.stays)
        summary = synthesise(folder, settings, lambda stays: progress.advance(task, stays))

    print(f"Wrote {settings.stays:,} synthetic stays to {folder} (seed {settings.seed}).")
    for name, rows in summary.rows.items():
        print(f"  {name:<26}{rows:>12,} rows")
    for fact, stays in (
        ("a hospital-acquired pressure injury", summary.injured_stays),
        ("malnutrition", summary.malnourished_stays),
    ):
        print(f"Stays that truly have {fact}: {stays:,} ({stays / settings.stays:.1%}).")
    print(settings.prevalence.declaration)
