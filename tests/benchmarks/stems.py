"""python -m tests.benchmarks.stems DATA

The two rule-based stemmers against Snowball's word lists.
"""

import sys
from pathlib import Path

from healthread.languages.english.stemmers import lovins, porter


def main(data):
    for name, stem in (("porter", porter), ("lovins", lovins)):
        lines = (data / "stems" / f"{name}.tsv").read_text("utf-8").splitlines()[1:]
        rows = [line.split("\t") for line in lines]
        wrong = [
            f"{key} → {stem(key)}, not {wanted}" for key, wanted in rows if stem(key) != wanted
        ]
        print(f"{name}: {len(rows) - len(wrong):,} of {len(rows):,} match", *wrong[:10], sep="\n  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
