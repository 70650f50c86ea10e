"""The dose and number checks find the same with their fast pre-tests switched off."""

import random
import re
from pathlib import Path

from healthread.analysis.checks.doses import unsafe_doses
from healthread.analysis.checks.numbers import hard_numbers, mixed_groups, percentages
from healthread.languages.tokenizing import tokenize
from healthread.text.blocks import Block
from healthread.text.shortcuts import switched_off

CASES = (Path(__file__).parent / "cases.txt").read_text("utf-8")
MORE = """
Give 5 mg for each of two kilos. Give 2 units per 10 g. Convert your dose to milligrams.
Divide the total by 3. Work out your dose. Calculate how many. It is 220 minus your age.
Lose half your weight. Lose 5 per cent of your weight. Cut your dose by 10 per cent.
It has a one-in-five risk, a 1-in-8 risk and a one in a million risk. It is 1in10.
It harms 1 woman out of every 9 and half in ten. About 2 per cent of people get it.
The rates of stroke trebled. The odds quadruple. Your risk is 3x higher. It is ten x.
Your risk is tenx higher. It cuts your risk by two-thirds. It lowers your risk by an eighth.
Take ½ tsp. Give 5c.c. Give 400I.U. Use .5 doses. Take it ad lib. Use it × 3 d. Keep it ≥5.
"""
SENTENCES = [
    *re.sub(r"[\[\]]", "", CASES[CASES.index("== dose") : CASES.index("== passive")]).split("\n"),
    *re.split(r"(?<=[a-z5]\.)\s(?=[A-Z])", MORE.strip()),
]


def variations():
    yield from SENTENCES
    for change in (str.upper, str.lower, str.title):
        yield from map(change, SENTENCES)
    for space in ("-", "\u00a0", "  ", ""):
        yield from (re.sub(r"(?<=\d) | (?=\d)", space, each) for each in SENTENCES)
    chance = random.Random(1)
    words = " ".join(SENTENCES).split()
    for sentence in SENTENCES * 4:
        changed = sentence.split() or [""]
        changed[chance.randrange(len(changed))] = chance.choice(words)
        yield " ".join((*changed, chance.choice(SENTENCES)))


def everything(text):
    tokenized = tokenize([Block(text)])
    (block,) = tokenized.blocks
    found = [*unsafe_doses(block, 6), *hard_numbers(block, 6), *mixed_groups(tokenized, 6)]
    return found, list(percentages(block))


def test_no_pre_test_changes_a_finding():
    texts = [text for text in variations() if text.strip()]
    fast = {text: everything(text) for text in texts}
    with switched_off():
        assert [text for text in texts if everything(text) != fast[text]] == []
    assert sum(bool(found) for found, _ in fast.values()) > len(fast) / 2
