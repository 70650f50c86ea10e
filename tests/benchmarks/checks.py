"""The reviewer's checks on patient leaflets: python -m tests.benchmarks.checks DATA_FOLDER"""

import sys
import time
from collections import Counter
from pathlib import Path

from healthread.analysis.checks.registry import CHECKS, run_checks
from healthread.languages.tokenizing import tokenize_plain
from healthread.training.rebuild.datasets import level_documents

GRADE = 6
EVERY = 4


def main(data):
    rows = [row for row in level_documents(data) if row["label"] == "novice"][::EVERY]
    words, seconds, found = 0, 0.0, Counter()
    for row in rows:
        text = tokenize_plain(row["text"])
        words += sum(len(block.tags) for block in text.blocks)  # Shared work, so not timed.
        started = time.process_time()
        run_checks(text, GRADE)
        seconds += time.process_time() - started
        for name in CHECKS:
            found[name] += len(run_checks(text, GRADE, frozenset(CHECKS) - {name}))
    print(
        f"{len(rows):,} leaflets, {words:,} words: {seconds / words * 1e6:.1f} microseconds a word"
    )
    for name in CHECKS:
        print(f"{name:15} {1000 * found[name] / words:5.1f} findings in 1,000 words")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
