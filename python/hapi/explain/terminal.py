"""A stay in the terminal."""

from hapi import terminal
from hapi.explain.stay import LINE, Stay
from hapi.output import SYNTHETIC_NOTICE, printable

STYLES = {"case": "bold red", "excluded": "dim"}


def print_stay(stay: Stay, shows_note_text: bool) -> None:
    console = terminal.console()
    console.print(printable(f"Stay {stay.facts['hadm_id']}. {stay.summary}."), style="bold")
    if stay.facts["is_synthetic"]:
        console.print(SYNTHETIC_NOTICE, style="yellow")
    if shows_note_text and stay.facts["admitting_diagnosis"]:
        console.print(printable(f"Admitted for: {stay.facts['admitting_diagnosis']}"))

    verdicts = terminal.table("Definition", "Verdict", "Because", "Onset", "Evidence")
    for verdict in stay.verdicts:
        reason = f"{verdict['meaning']} ({verdict['reason']})"
        cells = [verdict["name"], verdict["status"], reason, verdict["onset"], verdict["evidence"]]
        verdicts.add_row(*cells, style=STYLES.get(verdict["status"]))

    wounds = terminal.table("Wound", "Site", "At baseline", "Worst", "Last", "Outcome under ehapi_v2")
    for wound in stay.wounds:
        parts = ("wound_number", "site", "baseline_stage", "worst_stage", "last_stage", "outcome")
        wounds.add_row(*(printable(str(wound[part] or "-")) for part in parts))

    timeline = terminal.table("Time", "From admission", "Source", "Entry")
    for entry in stay.entries:
        if entry.kind == LINE:
            timeline.add_row(entry.when, entry.elapsed, "-------", entry.finding, style="bold cyan")
            continue
        quoted = f'"{entry.note_text}"' if shows_note_text and entry.note_text else None
        lines = [": ".join(filter(None, [entry.finding, entry.reading])), quoted]
        timeline.add_row(entry.when, entry.elapsed, entry.source, "\n".join(map(printable, filter(None, lines))))

    verdicts.caption, verdicts.caption_justify = stay.whole_patient_stages, "left"
    for table in (verdicts, wounds, timeline):
        if table.rows:
            console.print("", table)
    if not shows_note_text and any(entry.note_text for entry in stay.entries):
        console.print("\nThis output may be a log, so note text is left out. --note-text puts it in.")
