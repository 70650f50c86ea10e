"""Ways of writing a dose that are often misread, after the ISMP and Joint Commission lists.

Nothing here offers a replacement: a dose is the author's to rewrite.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from healthread.analysis.checks.context import (
    follows_a_brand,
    has_digit,
    places_of,
    text_around,
    word_after,
    word_before,
)
from healthread.analysis.findings import Finding, FindingKind
from healthread.languages.english.files import FILES
from healthread.text.language import WordKind
from healthread.text.tokens import Tokens
from healthread.vocabulary.drugs import is_drug

_METRIC = r"(?:m?c?g|[µμu]g|m?ls?|meq|(?:milli|micro)?(?:gram|lit(?:er|re))s?|units?|iu|cc)"
_FORMS = r"(?:tab(?:let)?|cap(?:sule)?|pill|puff|drop|dose|spray|patch|teaspoon|tsp)(?:e?s)?"
_AMOUNT = rf"\s?(?:{_METRIC}|{_FORMS})\b"
_NOT_A_LAB_VALUE = r"(?!\s?(?:/|per )\s?(?:d?l|lit|decil|mmol)\w*)"
_STARTS_A_RANGE = rf"(?=(?: to | or | ?[-–] ?)[\d.]{{1,8}}{_AMOUNT}{_NOT_A_LAB_VALUE})"
_PRODUCTS = r"(?:cream|ointment|gel|lotion|solution|drops|spray)"
_ABOUT_A_DOSE = re.compile(
    rf"\d{_AMOUNT}|\b(?:{_FORMS}|take|give|apply|inject\w*|instil+|swallow|insulin|cream|"
    r"inhaler|ointment|medicines?|medications?)\b",
    re.I,
)
_ABOUT_MEDICINE = re.compile(
    r"\b(?:medicines?|medications?|syrup|suspension|elixir|doses?|every \w+ hours|times a day)\b",
    re.I,
)
_ONLY_WITH_DOTS = frozenset(("as", "ad"))
_PHRASES = {
    "D/C": "“D/C” can mean to stop a medicine, or to send someone home. Write what you mean.",
    "ad lib": "Most readers do not know this Latin. Say how much they may take, and how often.",
}
_DIGITS = re.compile(r"[0-9]+")
_NOT_AFTER_SHORTHAND = frozenset("box cm mm m ft inch inches".split())
_BEFORE_A_WORD = frozenset("a an the your our their to will".split())
_FRACTIONS_OF = rf"(?<![\d/])(?:1/[24]|3/4)(?: of)?(?: an?)? (?=tab|pill|cap){_FORMS}\b"


class _Rule(NamedTuple):
    """`clue` is a cheap test that spares most blocks the `pattern`."""

    clue: re.Pattern[str]
    pattern: re.Pattern[str]
    message: str


def _rule(clue: str, pattern: str, message: str) -> _Rule:
    return _Rule(re.compile(clue), re.compile(pattern, re.I), message)


@cache
def _rules() -> tuple[_Rule, ...]:
    number = r"(?<![\w.,])\d[\d,.]{0,12}"
    return (
        _rule(
            r"\.\d",
            rf"(?<![\w.)\]])\.\d{{1,6}}(?:{_AMOUNT}|{_STARTS_A_RANGE}|\s?%(?= {_PRODUCTS}))",
            "The point is easy to miss, and the dose then reads far too high. "
            "Put a zero before the point.",
        ),
        _rule(
            r"\.\d{0,5}0",
            rf"(?<![\w.])\d{{1,6}}\.(?!(?<=[1-9]\.)\d00\b)\d{{0,5}}0"
            rf"(?:{_AMOUNT}{_NOT_A_LAB_VALUE}|{_STARTS_A_RANGE})",
            "If the point is missed, the dose reads far too high. "
            "Do not end a dose with a zero after the point.",
        ),
        _rule(
            r",\d",
            rf"(?<![\w.,])\d{{1,3}},\d{{1,2}}\s?{_METRIC}\b{_NOT_A_LAB_VALUE}",
            "A comma can be missed, or read as two doses. Use a point.",
        ),
        _rule(
            r"\d\s?[uU]\b",
            rf"{number}\s?u\b(?![./-]\w)",
            "A “U” can be read as 0 or 4. Write “units” in full.",
        ),
        _rule(
            r"\d\s?[iI]\.?[uU]",
            rf"{number}\s?(?:iu\b|i\.u\b\.?){_NOT_A_LAB_VALUE}",
            "“IU” can be read as IV or 10. Write “units” in full.",
        ),
        _rule(
            r"\d\s?[cC]\.?[cC]",
            rf"{number}\s?c\.?cs?\b",
            "“cc” can be read as zeros or as units. Write “mL”.",
        ),
        _rule(
            r"\d\s?[µμu]g",
            rf"{number}\s?[µμu]g\b(?!/(?:d?l|m))",
            "This sign can be read as mg, which is 1,000 times as much. Write “micrograms”.",
        ),
        _rule(
            r"\d{5}",
            rf"(?<![\w.,])\d{{5,9}}\s?{_METRIC}\b",
            "It is easy to miscount the digits in a long dose. Put in commas.",
        ),
        _rule(
            r"/[24]",
            _FRACTIONS_OF,
            "“1/2” can be read as 1 or 2. Write parts of a pill in words, such as “half”.",
        ),
        _rule(
            r"[qQ][ .]?\d",
            r"\bq[ .]?\d{1,2}(?:\s?[-–]\s?\d{1,2})?[ .]?(?:(?:h(?:ou)?rs?|h|d|min)\b|°)",
            "Most readers do not know that “q” means “every”. Write it out in words.",
        ),
        _rule(
            r"[x×]\s?\d",
            r"(?<![\w.])[x×]\s?\d{1,2}\s?d\b",
            "This could mean days or doses. Write it out in words.",
        ),
    )


def unsafe_doses(tokens: Tokens, _grade: float) -> list[Finding]:
    findings = [] if _shorthand_keys().isdisjoint(tokens.keys) else list(_shorthand(tokens))
    findings += _phrases(tokens)
    if has_digit(tokens) or "½" in tokens.text:
        findings += _notation(tokens)
        taken = {finding.start for finding in findings}
        findings += (each for each in _beside_numbers(tokens) if each.start not in taken)
    return findings


def shorthand_meaning(tokens: Tokens, index: int) -> str:
    """What word `index` means if it is prescription shorthand here, or else ""."""
    meaning, when = _shorthand_table().get(tokens.keys[index], ("", ""))
    return meaning if meaning and _is_shorthand(tokens, index, when) else ""


@cache
def _shorthand_table() -> dict[str, tuple[str, str]]:
    """What each piece of shorthand means and when it counts, by its key with or without dots."""
    rows = FILES.rows("checks", "shorthand.tsv")
    return {key: (meaning, when) for bare, meaning, when in rows for key in (bare, ".".join(bare))}


@cache
def _shorthand_keys() -> frozenset[str]:
    return frozenset(_shorthand_table()) - _ONLY_WITH_DOTS


def _finding(tokens: Tokens, start: int, end: int, message: str, meaning: str = "") -> Finding:
    key = tokens.text[start:end].lower()
    return Finding(start, end, FindingKind.DOSE, message, explanation=meaning, key=key, weight=1.0)


def _notation(tokens: Tokens) -> Iterator[Finding]:
    # Every clue lies within a few characters of a digit, and most of a block is far from one.
    near_digits = "\n".join(
        [tokens.text[max(0, at.start() - 2) : at.end() + 4] for at in _DIGITS.finditer(tokens.text)]
    )
    for clue, pattern, message in _rules():
        if clue.search(near_digits):
            for match in pattern.finditer(tokens.text):
                yield _finding(tokens, *match.span(), message)


def _shorthand(tokens: Tokens) -> Iterator[Finding]:
    for index in places_of(tokens, _shorthand_keys()):
        if meaning := shorthand_meaning(tokens, index):
            key = tokens.keys[index]
            start, end = tokens.starts[index], tokens.ends[index]
            end += "." in key and tokens.text.startswith(".", end)
            message = f"This shorthand is often misread. It most often means “{meaning}”. "
            yield _finding(tokens, start, end, message + "Write what you mean in words.", meaning)


def _phrases(tokens: Tokens) -> Iterator[Finding]:
    for phrase, message in _PHRASES.items():
        if phrase in tokens.text:
            for match in re.finditer(rf"(?<![\w/]){phrase}(?![\w/])", tokens.text):
                yield _finding(tokens, *match.span(), message)


def _is_shorthand(tokens: Tokens, index: int, when: str) -> bool:
    key = tokens.keys[index]
    dotted = "." in key
    if when == "always" or (dotted and len(key) > len("p.o")):
        return True
    if when == "dotted" and not dotted:
        return False
    if not _NOT_AFTER_SHORTHAND.isdisjoint(tokens.keys[index + 1 : index + 2]):
        return False
    if word_before(tokens, index) in _BEFORE_A_WORD:
        return False
    if key in ("sl", "pc", "hs") and follows_a_brand(tokens, index):
        return False
    near = tokens.keys[max(0, index - 4) : index]
    return any(map(is_drug, near)) or bool(
        _ABOUT_A_DOSE.search(text_around(tokens, tokens.starts[index]))
    )


def _beside_numbers(tokens: Tokens) -> Iterator[Finding]:
    """Kitchen spoons, "MS" for a drug, and a drug's name run into its dose."""
    for index in [place for place, each in enumerate(tokens.words) if not each.text.isalpha()]:
        each = tokens.words[index]
        if each.kind is not WordKind.NUMBER:
            if each.key[-1].isdigit() or each.key.endswith("mg"):
                yield from _run_together(tokens, index)
            continue
        after = word_after(tokens, index)
        if after.startswith(("tsp", "tbs", "teaspoon", "tablespoon")):
            if _is_spoon_of_medicine(tokens, index + 1):
                message = "Kitchen spoons differ in size, and people mix them up. Give it in mL."
                yield _finding(tokens, tokens.starts[index], tokens.ends[index + 1], message)
        elif word_before(tokens, index) == "ms" and (after == "mg" or each.key.endswith("mg")):
            message = "“MS” can mean morphine or magnesium. Write the name in full."
            yield _finding(tokens, tokens.starts[index - 1], tokens.ends[index - 1], message)


def _run_together(tokens: Tokens, index: int) -> Iterator[Finding]:
    key = tokens.keys[index].removesuffix("mg")
    name = key.rstrip("0123456789.")
    if name != key and is_drug(name):
        message = "The last letter can be read as part of the dose. Put a space after the name."
        yield _finding(tokens, tokens.starts[index], tokens.ends[index], message)


def _is_spoon_of_medicine(tokens: Tokens, spoon: int) -> bool:
    if word_after(tokens, spoon) == "of":
        named = tokens.keys[spoon + 2 : spoon + 5]
        return any(map(is_drug, named)) or bool(_ABOUT_MEDICINE.search(" ".join(named)))
    orders = not {"take", "give"}.isdisjoint(tokens.keys[max(0, spoon - 4) : spoon])
    return orders or "dose" in text_around(tokens, tokens.starts[spoon])
