"""Extraction of ordinary articles against their reference texts, beside trafilatura.

python -m tests.benchmarks.articles FOLDER

FOLDER holds pairs of NAME.html and NAME.txt, the article with one paragraph a line.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from healthread.documents.html.page_lines import page_lines
from healthread.documents.html.parsing import parse_html
from healthread.storage.encoding import decode_text
from tests.benchmarks.pages import baseline, letters, ours

SHORTEST_SNIPPET, LONGEST_SNIPPET = 20, 60  # In letters.


class Score(NamedTuple):
    """`wanted` and `unwanted` are the shares of each kind of snippet that were extracted."""

    precision: float
    recall: float
    wanted: float
    unwanted: float

    @property
    def f1(self):
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def snippets(data, reference):
    """The start of each line of the page: those in the reference, and those that are not."""
    page = parse_html(decode_text(data, is_html=True))
    article, title = letters(reference), letters(page.title)
    starts = {letters(line.block.text)[:LONGEST_SNIPPET] for line in page_lines(page)}
    # References differ on whether the title belongs to the article.
    starts = {start for start in starts if len(start) >= SHORTEST_SNIPPET and start not in title}
    wanted = {start for start in starts if start in article}
    return wanted, starts - wanted


def words(text):
    return Counter(re.findall(r"\w+", text.lower()))


def score(text, reference, wanted, unwanted):
    found, expected, joined = words(text), words(reference), letters(text)
    shared = (found & expected).total()
    return Score(
        shared / (found.total() or 1),
        shared / expected.total(),
        *(sum(each in joined for each in kind) / (len(kind) or 1) for kind in (wanted, unwanted)),
    )


def summary(scores):
    precision, recall, wanted, unwanted = map(mean, zip(*scores, strict=True))
    return (
        f"word F1 {mean(each.f1 for each in scores):.3f} (P {precision:.3f} R {recall:.3f})  "
        f"snippet F1 {2 * wanted / (1 + wanted + unwanted):.3f}  "
        f"under 0.8: {sum(each.f1 < 0.8 for each in scores)} of {len(scores)} pages"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    scores = {ours: [], baseline: []}
    for path in sorted(parser.parse_args().folder.glob("*.html")):
        data, reference = path.read_bytes(), path.with_suffix(".txt").read_text(encoding="utf-8")
        kinds = snippets(data, reference)
        for extract, so_far in scores.items():
            so_far.append(score(extract(data), reference, *kinds))
    print("healthread ", summary(scores[ours]))
    print("trafilatura", summary(scores[baseline]))


if __name__ == "__main__":
    main()
