"""python -m tests.benchmarks.glossary DATA

The share of marked terms that get an entry, or a hint that is specific to them. The entries were
chosen from the leaflets in `levels`, so only the last line is about unseen publishers.
"""

import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from healthread.analysis.checks.registry import mark
from healthread.analysis.findings import FindingKind
from healthread.analysis.options import Options
from healthread.documents.plain_text import read_plain
from healthread.documents.reading import read_file
from healthread.languages import DEFAULT_LANGUAGE
from healthread.languages.tokenizing import tokenize
from healthread.storage.errors import HealthreadError
from healthread.training.rebuild.datasets import level_documents
from healthread.vocabulary.term_keys import spelling_key

LEAFLETS_A_PUBLISHER = 60
# These files come from publishers that are also in `levels`.
SEEN = ("medlineplus", "nccih", "nhs", "niddk", "ods")


def terms_in(document):
    """Each marked term, with its words as they are spelled."""
    text = tokenize(document.blocks)
    terms = (each for each in mark(text, Options()) if each.kind is FindingKind.TECHNICAL_TERM)
    return [(each, text.text[each.start : each.end].split()) for each in terms]


@cache
def is_marked_alone(word):
    return bool(terms_in(read_plain(word)))


def help_for(term, words):
    """A word-by-word hint counts only if it covers each word that would be marked by itself."""
    if not term.explanation:
        return "none"
    if not term.hint:
        return "entry"
    left = [
        word
        for word in words
        if f"{spelling_key(word, DEFAULT_LANGUAGE).lower()}: " not in term.explanation
    ]
    return "none" if len(words) > 1 and any(map(is_marked_alone, left)) else "hint"


def report(name, documents):
    """Each term counts once in each leaflet that has it, then once in all."""
    by_leaflet = [
        {term.key: help_for(term, words) for term, words in terms_in(one)} for one in documents
    ]
    counts = Counter(kind for terms in by_leaflet for kind in terms.values())
    distinct = Counter({key: kind for terms in by_leaflet for key, kind in terms.items()}.values())
    total = counts.total()
    shares = (
        counts["entry"] / total,
        counts["hint"] / total,
        1 - counts["none"] / total,
        1 - distinct["none"] / distinct.total(),
    )
    print(f"{name:24}{len(by_leaflet):9}{total:7}", *(f"{share:8.1%}" for share in shares))


def unseen_documents(data):
    patterns = ("pages/*.html", "handouts/*.pdf", "handouts/*.docx")
    paths = sorted(path for pattern in patterns for path in data.glob(pattern))
    for path in (each for each in paths if not each.name.startswith(SEEN)):
        try:
            yield read_file(path)
        except HealthreadError:
            print(f"Left out, as it has no text: {path.name}")


def main(data):
    unseen = list(unseen_documents(data))
    by_publisher = defaultdict(list)
    for row in level_documents(data):
        if row["label"] == "novice":
            by_publisher[row["source"]].append(row["text"])
    print(f"{'':24} leaflets  terms    entry     hint   either  either, distinct terms")
    for publisher, texts in by_publisher.items():
        report(publisher, map(read_plain, texts[:: len(texts) // LEAFLETS_A_PUBLISHER + 1]))
    report("Unseen publishers", unseen)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
