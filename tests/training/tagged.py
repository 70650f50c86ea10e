"""Texts whose keyword is always their last noun, which the built-in model would not guess."""

import random

from healthread.storage.tables import write_csv

NOUNS = "liver kidney ankle elbow bladder thyroid spleen retina tendon artery colon larynx".split()
NOUNS += "pancreas cornea femur pelvis sternum scalp shin groin".split()


def tagged_texts(count=20):
    chance = random.Random(0)
    for _ in range(count):
        nouns = chance.sample(NOUNS, len(NOUNS))
        yield " ".join(f"This is the {noun}." for noun in nouns), nouns[-2:]


def tagged_table(path, count=20):
    write_csv(path, [("Text", "Key words"), *((t, "; ".join(k)) for t, k in tagged_texts(count))])
    return path
