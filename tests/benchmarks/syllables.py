"""Syllables of medical words: python -m tests.benchmarks.syllables"""

from pathlib import Path

from healthread.languages.english.files import look_up
from healthread.languages.english.language import word
from tests.benchmarks.textstat_setup import offline_textstat

CASES = Path(__file__).parents[1] / "cases"


def main():
    with offline_textstat():
        import textstat

        for name in ("syllables.tsv", "syllables-held-out.tsv"):
            rows = [line.split("\t") for line in (CASES / name).read_text().splitlines()[1:]]
            rows = [(key, int(count)) for key, count in rows if not look_up(key).syllables]
            ours = sum(word(key).syllables == count for key, count in rows) / len(rows)
            theirs = sum(textstat.syllable_count(key) == count for key, count in rows) / len(rows)
            print(f"{name}: {len(rows)} words, healthread {ours:.1%}, textstat {theirs:.1%}")


if __name__ == "__main__":
    main()
