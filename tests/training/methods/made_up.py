"""Seeded documents on three topics, for the tests of the methods and of the model file."""

import random
from functools import cache
from typing import NamedTuple

from healthread.languages.tokenizing import tokenize
from healthread.text.blocks import Block, BlockKind
from healthread.training.fitting import fit_model, label_kind, predict_texts
from healthread.training.methods.encoded_text import encode_texts
from healthread.training.pipeline_options import choose_options

TOPICS = {
    "bones": "fracture,cast,Femur,splints,limping,hip joint,osteoporosis,crutches".split(","),
    "heart": "artery,pulse,Aorta,stents,beating,blood pressure,tachycardia,valves".split(","),
    "lungs": "cough,inhaler,Pleura,wheezes,breathing,peak flow,bronchiectasis,airways".split(","),
}
SHARED = "the you and of nurse clinic today visit ask care 12 3.5 week home rest plan help".split()


class Documents(NamedTuple):
    tokenized: list
    texts: list
    labels: list
    sources: list

    def fit(self, levels=(), calibrate=False, **chosen):
        options = choose_options(label_kind(self.labels, levels), chosen)
        return fit_model(
            self.texts, self.labels, self.sources, options, levels=levels, calibrate=calibrate
        )

    def accuracy(self, model):
        pairs = zip(predict_texts(model, self.texts), self.labels, strict=True)
        return sum(set(given.labels) == set(own) for given, own in pairs) / len(self.labels)


def from_blocks(documents, labels, sources=None):
    tokenized = [tokenize(blocks) for blocks in documents]
    return Documents(tokenized, encode_texts(tokenized), labels, sources or [""] * len(labels))


def from_texts(texts, labels, sources=None):
    return from_blocks([[Block(text)] for text in texts], [(x,) for x in labels], sources)


@cache
def made_up(count=60, seed=0, several=False, topics=tuple(TOPICS)):
    """With `several`, every other document is about two topics."""
    rng = random.Random(seed)
    labels = [
        tuple(topics[(n + i) % len(topics)] for i in range(1 + several * (n % 2)))
        for n in range(count)
    ]
    sources = [f"source {n // len(topics) % 3}" for n in range(count)]
    return from_blocks([_document(own, rng) for own in labels], labels, sources)


def _document(labels, rng):
    words = [each for label in labels for each in rng.choices(TOPICS[label], k=16)]
    words += rng.choices(SHARED, k=rng.randint(10, 40))
    rng.shuffle(words)
    return [Block(" ".join(words[:3]), BlockKind.HEADING, 1), Block(" ".join(words[3:]) + ".")]
