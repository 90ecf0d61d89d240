"""Note mentions beside medspaCy's ConText: negation, positional "decubitus", and speed.

uv run python benchmarks/mentions.py NEGEX_SENTENCES.tsv MTSAMPLES.csv.gz
"""

import argparse
import csv
import json
import re
import subprocess
import tempfile
import zlib
from pathlib import Path
from statistics import median

import pandas as pd
from mention_reader import PROJECT, MentionReader
from sklearn.metrics import precision_recall_fscore_support

# Found without the project's seeds, so that a use which they miss is still counted.
POSITIONAL = re.compile(
    r"(?:lateral|dorsal|left|right)\W+decub\w*(?!\w|\W+ulcer)|decub\w*\W+(?:position|film|view)", re.I
)
MEDSPACY_NOTES = 100


def with_our_term(sentence: str, concept: str) -> str:
    """Puts "pressure ulcer" in the concept's place, and never inside a word."""
    words = r"\s+".join(map(re.escape, concept.upper().split()))
    # The kit writes the concept in capitals, which picks it out if it occurs twice. Some concepts end in mid-word.
    for pattern in [rf"(?<!\w){words}(?!\w)", rf"(?i)(?<!\w){words}(?!\w)", rf"(?i)\w*{words}\w*"]:
        if re.search(pattern, sentence):
            return re.sub(pattern, "pressure ulcer", sentence, count=1)
    return sentence


def negex_parts(path: Path) -> dict[str, list[tuple[str, bool]]]:
    """Each sentence with "pressure ulcer" for its concept, and whether that is negated.

    The kit repeats a sentence for each concept in it, so the split is by a checksum of the sentence's letters.
    """
    parts: dict[str, list[tuple[str, bool]]] = {"tuning": [], "held out": []}
    with path.open(newline="", encoding="utf-8") as file:
        for _, concept, sentence, verdict in csv.reader(file, delimiter="\t"):
            text = with_our_term(sentence, concept)
            is_held_out = zlib.crc32(re.sub("[^a-z]", "", sentence.lower()).encode()) % 2
            parts["held out" if is_held_out else "tuning"].append((text, verdict == "Negated"))
    return parts


def run_medspacy(terms: list[str], corpora: dict[str, list[str]]) -> dict[str, dict]:
    command = ["uv", "run", "--quiet", "--script", str(Path(__file__).with_name("medspacy_context.py"))]
    job = json.dumps({"terms": terms, "corpora": corpora})
    return json.loads(subprocess.run(command, input=job, text=True, stdout=subprocess.PIPE, check=True).stdout)


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="the NegEx test kit: number, concept, sentence, verdict")
    parser.add_argument("notes", type=Path, help="MTSamples, with a transcription column")
    arguments = parser.parse_args()

    parts = negex_parts(arguments.sentences)
    transcriptions = pd.read_csv(arguments.notes)["transcription"].dropna().tolist()
    uses = [
        text[max(use.start() - 200, 0) : use.end() + 200]
        for text in transcriptions
        for use in POSITIONAL.finditer(text)
    ]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "synthetic")
        subprocess.run(["uv", "run", "hapi", "synth", folder], cwd=PROJECT, check=True, capture_output=True)
        notes = {"MTSamples": transcriptions, "synthetic": pd.read_csv(folder / "NOTEEVENTS.csv.gz")["TEXT"].tolist()}
        subsets = {name: texts[:: len(texts) // MEDSPACY_NOTES][:MEDSPACY_NOTES] for name, texts in notes.items()}
        corpora = {name: [text for text, _ in rows] for name, rows in parts.items()} | {"positional": uses}

        reader = MentionReader(Path(scratch))
        ours = {name: reader.assertions(texts) for name, texts in corpora.items()}
        terms = reader.db.sql("select phrase from seeds.note_terms where kind <> 'term_in_skin_context'").fetchall()
        theirs = run_medspacy([term for (term,) in terms], corpora | subsets)
        systems = {"hapi": ours, "medspaCy": {name: result["assertions"] for name, result in theirs.items()}}

        for name, rows in parts.items():
            truth = [is_negated for _, is_negated in rows]
            print(f"Negation, {name}: {len(rows)} sentences, {sum(truth)} negated")
            for system, found in systems.items():
                said = ["negated" in assertions for assertions in found[name]]
                precision, recall, f1, _ = precision_recall_fscore_support(truth, said, average="binary")
                print(f"  {system:9} precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")

        print(f"Positional uses of decubitus in MTSamples: {len(uses)}")
        for system, found in systems.items():
            print(f"  {system:9} affirms {sum('affirmed' in assertions for assertions in found['positional'])}")

        for name, texts in notes.items():
            # DuckDB gives each thread 122,880 rows at a time.
            copies = -(-2 * 122_880 // len(texts))
            reader.load(texts, copies)
            size, seconds = megabytes(texts) * copies, median(reader.read() for _ in range(3))
            [(mentions,)] = reader.db.sql("select count(*) from evidence.term_mentions").fetchall()
            print(f"Speed, {name}: {len(texts):,} notes")
            print(f"  hapi      {size / seconds:.0f} MB/s ({copies} copies, {size:.0f} MB, {mentions:,} mentions)")
            size = megabytes(subsets[name])
            print(f"  medspaCy  {size / theirs[name]['seconds']:.3f} MB/s ({MEDSPACY_NOTES} notes, {size:.2f} MB)")
        reader.db.close()


if __name__ == "__main__":
    main()
