"""Abbreviations that are not explained where they first appear."""

import re
from functools import cache
from typing import NamedTuple

from healthread.analysis.checks.context import follows_a_brand, word_after, word_before
from healthread.analysis.findings import Finding, FindingKind, swaps
from healthread.languages.english.files import FILES, look_up
from healthread.languages.english.inflection import inflect
from healthread.languages.english.language import word
from healthread.languages.english.stems import STOP_WORDS
from healthread.text.blocks import BlockKind
from healthread.text.grammar import Form
from healthread.text.memo import remembered
from healthread.text.tokens import TokenizedText, Tokens
from healthread.vocabulary.drugs import is_drug

_SHAPE = re.compile(r"[A-Z]\d?[A-Z][A-Z0-9]{0,4}")
_ROMAN = re.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})[ABC]?\d?")
_NUMBERED = frozenset(
    "stage stages type types grade class phase factor level part chapter section schedule "
    "nerve table figure step war".split()
)
_POSTCODE = re.compile(r",? (?:\d{5}|\d[A-Z]{2})\b")
_AFTER_A_NAME = re.compile(r"[A-Z][a-z]+, (?:[A-Z]{2,5}, )?$")
_NEXT_AUTHOR = re.compile(r",? et al|, [A-Z][\w'’-]{1,30} [A-Z]{1,3}\b")
_LAST_AUTHOR = re.compile(r"[a-z] [A-Z]{1,3}, $")
_MOST_INITIALS = 3
_TITLES = frozenset("MD RN DO NP PA MPH RD DDS FRCP FRCS MBBS MSN BSN".split())
_TELLS_AFTER = re.compile(
    r"""['’"”]?(?:\ [a-z]{1,20}){0,2}\s*[(\[](?!see\b|page\b|\d)[^)\]]{0,80}[a-z]{3}
    | ['’"”]?(?:\ [a-z]{1,20})?,?\ (?:which\ |this\ )?
      (?:stands\ for|means|is\ short\ for|short\ for|(?:is|are)\ (?:an?|when|the\ name)\b)
    | ,\ (?:or|an?|also\ (?:called|known))\ [a-z] | \s?[:=–—]\s?[A-Za-z][a-z] | \ -\ [A-Za-z][a-z]
    """,
    re.VERBOSE,
)
_TELLS_BEFORE = re.compile(
    r"""(?:\w['’"”.]{0,2}\s?[(\[](?:(?:\w{2,6}\ )?or\ |an?\ |the\ )?|
    (?:called|known\ as|shortened\ to|
    referred\ to\ as|abbreviated\ (?:as|to)|call\ (?:this|it)|,\ or)\ (?:an?\ |the\ )?)['‘"“]?$""",
    re.VERBOSE,
)
_RIGHT_AFTER = 8  # "We check your GFR. GFR stands for..." explains it in time.
_LONGEST_ACRONYM = 5
_GENETICS = frozenset("gene genes mutation mutations protein enzyme".split())
_PLACES = frozenset(
    "AK AZ BC CO FL IL KS KY MN MO NC ND NH NJ NM NV NY NSW QLD TN UT VT WA WI WV WY".split()
)
_PRINTED = frozenset("marked printed labeled labelled stamped engraved embossed letters".split())
# After an ingredient these name a book of standards. "BP" must not then become "blood pressure".
_STANDARDS = frozenset(("BP", "EP", "USP", "NF", "USNF"))
_BEFORE_BLOOD_PRESSURE = STOP_WORDS | frozenset(
    "high low normal raised check measure monitor take record home target systolic diastolic "
    "lower lowers raise raises control elevated average good".split()
)
_LINKS = frozenset("of and for the in to on".split())


class _Entry(NamedTuple):
    """`describes` marks a meaning that cannot stand in the short form's place."""

    meanings: list[str]
    describes: bool
    is_also_a_word: bool


class _Use(NamedTuple):
    short: str
    explained: bool
    finding: Finding


def unexplained_abbreviations(text: TokenizedText, _grade: float) -> list[Finding]:
    """The first use of each. A heading may use one that the text under it then explains."""
    settled: set[str] = set()
    findings: dict[str, Finding] = {}
    for tokens, offset in zip(text.blocks, text.starts, strict=True):
        for short, explained, finding in tokens.cached("abbreviations", _uses):
            if short in settled:
                continue
            if explained:
                findings.pop(short, None)
            else:
                findings[short] = finding.shifted(offset)
            if explained or tokens.block.kind is not BlockKind.HEADING:
                settled.add(short)
    return list(findings.values())


@cache
def _table() -> dict[str, _Entry]:
    return {
        short: _Entry(meanings.split(";"), "describes" in marks, "word" in marks)
        for short, meanings, *marks in FILES.rows("checks", "abbreviations.tsv")
    }


@cache
def _everyday() -> frozenset[str]:
    return FILES.words("checks", "everyday-abbreviations.txt")


@remembered
def _short_form(spelling: str) -> str:
    """The abbreviation in "UTIs", "GP's" or "MRI-guided", or "" if there is none."""
    if spelling[1:].islower() and spelling not in _table():
        return ""
    head = re.split("[-'’]", spelling, maxsplit=1)[0].replace(".", "")
    if "." in spelling and len(head) < len("MRI"):
        return ""
    short = head if head in _table() else head.removesuffix("s")
    if short in _table():
        return short
    if short in _everyday() or not _SHAPE.fullmatch(short) or _ROMAN.fullmatch(short):
        return ""
    if short in _PLACES or "." in spelling:  # Dotted letters that we do not know are initials.
        return ""
    is_said_aloud = re.search("-[a-z]{1,3}(?:-|$)", spelling)  # A guide such as "PUR-ne-o".
    return "" if is_said_aloud or _is_a_word(short) else short


def _is_a_word(capitals: str) -> bool:
    key = capitals.lower()
    if not key.isalpha():
        return False
    entry = look_up(key)
    is_common_word = entry.tag not in ("", "NNP") and entry.zipf >= 3 and len(key) > 2
    # One that is said as a word, like STEMI, is still a short form if no dictionary has it.
    is_acronym = len(key) <= _LONGEST_ACRONYM and not entry.syllables and not entry.tag
    return is_common_word or is_drug(key) or not (word(capitals).initialism or is_acronym)


def _uses(tokens: Tokens) -> list[_Use]:
    uses: dict[str, _Use] = {}
    for index in [place for place, each in enumerate(tokens.words) if not each.text.islower()]:
        short = _short_form(tokens.words[index].text)
        if not short or not _is_abbreviation_here(tokens, index, short):
            continue
        if short not in uses:
            explained = _is_explained(tokens, index, short)
            uses[short] = _Use(short, explained, _finding(tokens, index, short))
        elif tokens.starts[index] - uses[short].finding.end < _RIGHT_AFTER:
            explained = uses[short].explained or _is_explained(tokens, index, short)
            uses[short] = uses[short]._replace(explained=explained)
    return list(uses.values())


def _is_abbreviation_here(tokens: Tokens, index: int, short: str) -> bool:
    entry = _table().get(short)
    start, end = tokens.starts[index], tokens.ends[index]
    if (not entry or entry.is_also_a_word) and _is_among_capitals(tokens, index):
        return False
    if _ROMAN.fullmatch(short) and not _NUMBERED.isdisjoint(tokens.keys[max(0, index - 4) : index]):
        return False
    if _POSTCODE.match(tokens.text, end) or tokens.text.startswith(("®", "™"), end):
        return False
    before, after = word_before(tokens, index), word_after(tokens, index)
    if _is_an_authors_initials(tokens, index):
        return False
    in_product_name = follows_a_brand(tokens, index) or (
        short in _STANDARDS and before and before not in _BEFORE_BLOOD_PRESSURE
    )
    if not _PRINTED.isdisjoint(tokens.keys[max(0, index - 2) : index + 2]):
        return False
    if (in_product_name and short != "IV") or after in ("gene", "genes", "contin"):
        return False
    if entry:
        return True
    if short in _TITLES and _AFTER_A_NAME.search(tokens.text, max(0, start - 30), start):
        return False
    is_gene = not _GENETICS.isdisjoint(tokens.keys[max(0, index - 12) : index + 12])
    return not (is_gene or before[:1].isdigit() or before in _NUMBERED)


def _is_an_authors_initials(tokens: Tokens, index: int) -> bool:
    """As in "Auger RR, Burgess HJ", and not in "Chest CT, Brain MRI"."""
    if not word_before(tokens, index) or len(tokens.keys[index]) > _MOST_INITIALS:
        return False
    name = tokens.words[index - 1]
    if not name.text.istitle() or name.tag not in ("NNP", "NN"):
        return False
    start, end = tokens.starts[index - 1], tokens.ends[index]
    in_list = _NEXT_AUTHOR.match(tokens.text, end) or _LAST_AUTHOR.search(
        tokens.text, max(0, start - 30), start
    )
    is_known = tokens.words[index].text in _table()
    return bool(in_list) and not (is_known and name.tag == "NN" and name.zipf >= 4)


def _is_among_capitals(tokens: Tokens, index: int) -> bool:
    beside = [index - 1] if word_before(tokens, index) else []
    beside += [index + 1] if word_after(tokens, index) else []
    spellings = [tokens.words[other].text for other in beside]
    return any(each.isupper() and len(each) > 1 and not _short_form(each) for each in spellings)


def _is_explained(tokens: Tokens, index: int, short: str) -> bool:
    start, end = tokens.starts[index], tokens.ends[index]
    if _TELLS_AFTER.match(tokens.text, end):
        return True
    if _TELLS_BEFORE.search(tokens.text, max(0, start - 30), start):
        return True
    sentence = tokens.sentence_of(index)
    near = tokens.keys[max(sentence.first, index - 15) : min(sentence.stop, index + 15)]
    spoken = " ".join(near)
    entry = _table().get(short)
    if entry and any(meaning.lower() in spoken for meaning in entry.meanings):
        return True
    if word_before(tokens, index) == "or" and _is_spelled_by(short, tokens, index - 1):
        return True
    initials = "".join(part[0] for part in spoken.replace("-", " ").split() if part not in _LINKS)
    return len(short) > 2 and short.lower() in initials


def _is_spelled_by(short: str, tokens: Tokens, stop: int) -> bool:
    """Whether the words before `stop` hold its letters, as "antisocial personality" holds ASP."""
    words = tokens.keys[max(0, stop - len(short)) : stop]
    return any(
        re.match(r"\w*? ?".join(short.lower()) + r"\w*$", " ".join(words[first:]))
        for first in range(len(words) - 1)
    )


def _finding(tokens: Tokens, index: int, short: str) -> Finding:
    start, spelling = tokens.starts[index], tokens.words[index].text
    shown = short + "s" if spelling.startswith(short + "s") else short
    if "." in spelling or re.fullmatch(r"\w+-\d+", spelling):
        shown = tokens.text[start : tokens.ends[index] + ("." in spelling)].rstrip(" ,;:)")
    entry = _table().get(short)
    message = f"“{short}” is not explained where it first appears. Say what it means."
    suggestions: tuple[str, ...] = ()
    explanation = ""
    if entry and len(entry.meanings) > 1:
        message += f" It could be {' or '.join(entry.meanings)}."
    elif entry:
        explanation = entry.meanings[0]
        if not entry.describes and spelling in (short, short + "s"):
            long = explanation if shown == short else inflect(explanation, Form.S, verb=False)
            if tokens.sentence_of(index).first == index:
                long = long[0].upper() + long[1:]
            suggestions = (f"{long} ({shown})",)
    kind = FindingKind.ABBREVIATION
    weight = 0.35 if tokens.words[index].zipf >= 3.5 else 0.5
    end = start + len(shown)
    return Finding(
        start,
        end,
        kind,
        message,
        suggestions=swaps(start, end, suggestions),
        explanation=explanation,
        key=short.lower(),
        weight=weight,
    )
