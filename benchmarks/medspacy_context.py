# /// script
# requires-python = "==3.11.*"
# dependencies = ["medspacy==1.3.1", "numpy<2"]
# ///
"""medspaCy's ConText with its default rules, for mentions.py. It runs in an environment of its own.

Reads {"terms": [...], "corpora": {name: [text, ...]}} and prints each corpus's seconds and each text's assertions.
"""

import json
import sys
import time

import medspacy
from loguru import logger
from medspacy.ner import TargetRule
from spacy.tokens import Span


def assertion(mention: Span) -> str:
    flags = {
        "negated": mention._.is_negated,
        "other_person": mention._.is_family,
        "hypothetical": mention._.is_hypothetical or mention._.is_uncertain,
        "historical": mention._.is_historical,
    }
    return next((name for name, is_set in flags.items() if is_set), "affirmed")


def main() -> None:
    logger.remove()  # its sentence splitter would log every token
    job = json.load(sys.stdin)
    nlp = medspacy.load()
    nlp.get_pipe("medspacy_target_matcher").add([TargetRule(term, "INJURY") for term in job["terms"]])
    results = {}
    for name, texts in job["corpora"].items():
        started = time.perf_counter()
        assertions = [[assertion(mention) for mention in document.ents] for document in nlp.pipe(texts)]
        results[name] = {"assertions": assertions, "seconds": time.perf_counter() - started}
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
