"""Small seeded corpora whose labels can be learned from their words."""

import csv
import random

from healthread.training.corpus.corpus import Corpus, CorpusItem

WORDS = {
    "heart": "pulse artery valve rhythm pressure chest beat stent vein clot".split(),
    "diet": "fruit bread sugar salt meal snack fibre protein portion water".split(),
    "skin": "rash cream itch blister mole sunburn scab lotion scar pimple".split(),
}
SHARED = "clinic nurse visit week advice question morning family home plan check record".split()


def text_about(labels, chance):
    words = [word for label in labels for word in WORDS[label]] + SHARED
    return " ".join(chance.choices(words, k=30)) + "."


def topic_items(each=12, sources=1, seed=0):
    chance = random.Random(seed)
    return [
        CorpusItem(
            f"{label}-{number}.txt",
            text_about([label], chance),
            (label,),
            f"{label} press {number % sources}" if sources > 1 else "",
        )
        for label in WORDS
        for number in range(each)
    ]


def topic_corpus(each=12, sources=1, seed=0):
    return Corpus().added(topic_items(each, sources, seed))


def write_folders(root, items, names=None):
    """`names` gives a label's folder another name."""
    for item in items:
        label = item.labels[0]
        folder = root / (names or {}).get(label, label) / item.source
        folder.mkdir(parents=True, exist_ok=True)
        (folder / item.name).write_text(item.text, "utf-8")
    return root


def write_table(path, items, header=("text", "label", "source")):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(item.text, ";".join(item.labels), item.source) for item in items]
        csv.writer(file).writerows([header, *rows])
    return path
