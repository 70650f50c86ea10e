"""Whether a text says what a term means, at the place where the term stands."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from healthread.languages.english.stems import STOP_WORDS
from healthread.languages.english.words import base_forms
from healthread.text.language import WordKind
from healthread.text.tokens import Sentence, Tokens

_LOOK_BACK, _LOOK_AHEAD = 90, 160
_QUOTE = "[\"'“”‘’*]?"
_ARTICLE = r"(?:(?:an?|the|your|their|his|her) )?"
_NAMING = (
    r"(?:called|known as|termed|named|referred to as|calls? (?:this|it|these|them)"
    r"|(?:name|term|word) for (?:this|it|these|them) is)"
)
_NAMED_BEFORE = re.compile(
    rf"\b{_NAMING},? {_ARTICLE}(?:[\w'-]+ ){{0,1}}?(?:[\w'-]+,? or {_ARTICLE})?{_QUOTE}\Z"
)
_OPENED_BEFORE = re.compile(rf"[(\[](?:or |i\.e\.,? )?{_ARTICLE}(?:[\w'-]+ )??{_QUOTE}\Z")
_CLOSED_AFTER = re.compile(rf"{_QUOTE}(?: [\w'-]+)?(?:[)\]]|,? or [\w' -]{{1,40}}\)|, [A-Z]+\))")
_OR_BEFORE = re.compile(rf", or {_ARTICLE}{_QUOTE}\Z")
_SUBJECT_BEFORE = re.compile(rf"(?:\A|[;:,] |\b(?:word|term) ){_ARTICLE}(?:[\w'-]+ )?{_QUOTE}\Z")
# An abbreviation or a way to say the term may stand between it and its explanation.
_ASIDE = r"(?: ?\((?:[A-Z][\w-]{1,9}|(?:say|pronounced):? [^()]{1,40}|\w+(?:-\w+)+)\))?"
_END = rf"{_QUOTE}{_ASIDE}"
_BRACKETS_AFTER = re.compile(rf"{_END}(?: [a-z]+)?? ?[(\[]")
_SAYS_AFTER = re.compile(
    rf"{_END},? (?:(?:which|this|that) )?(?:just |simply )?(?:means?|meaning|refers? to|stands for"
    r"|(?:is|are) (?:when|where|short for|defined as|also (?:called|known as))"
    r"|(?:happens|occurs) when|(?:also |sometimes |often |commonly )?(?:called|known as)"
    r"|that is,|i\.e\.,?|in other words,?) "
)
_IS_AFTER = re.compile(rf"{_END}(?P<clause>,? which|[.;] (?:This|These|It|They|That))? (?:is|are) ")
_NEXT_SENTENCE_SAYS = re.compile(rf"{_END}[.;] (?:(?:This|That|It) means|In other words,?) ")
_APPOSITIVE_AFTER = re.compile(rf"{_END}(?:, (?=(?:an?|the|or) )| ?[—–] ?| --? )")
_LABEL_AFTER = re.compile(rf"{_END} ?(?:[:=—–]|--? ) ?")
_CLUE_AFTER = re.compile(
    r"[\"'“”‘’*]| ?[(\[:=—–-]| [a-z]+ ?[(\[]|[.;] (?:Th|I[tn])|,? (?:an?|the|or|is|are|which|this"
    r"|that|just|simply|mean\w*|refers?|stands|happens|occurs|also|sometimes|often|commonly|called"
    r"|known|i\.e|in other)\b"
)
_CLUES_BEFORE = frozenset("called known termed named referred call calls name term word or".split())
_BRACKET = re.compile(r"[(\[]")
_GLOSS_END = re.compile(r"[.;:!?()\[\]—]|\Z")
_LIST_GOES_ON = re.compile(r"[^,]*, (?:[^,]{1,30},? )?(?:and|or) |[\w' -]{1,25} (?:and|or) an? ")
_NOT_A_GLOSS = frozenset(
    "see if unless when except especially including such e.g eg like for with without about up "
    "only not no at in on by from after before until once twice but and page figure table take "
    "call ask do don't brand see please you your we".split()
)
# Words that judge a thing or place it, without saying what it is.
_EMPTY_WORDS = frozenset(
    "bad best big cause causes common complication concern condition dangerous disease disorder "
    "easy effect effects emergency factor first frequent good great important issue leading "
    "likely main major medical mild minor name necessary next normal option optional part "
    "possible problem procedure quick rare real reason risk routine safe serious severe side "
    "sign simple step symptom term test thing treatment type usual usually way word drug medicine "
    "medication life-threatening painless often sometimes always".split()
)
_DEFINING_WORDS = frozenset(("that", "which", "where", "when", "who", "whose", "used", "to"))
_KINDS = frozenset("condition disease disorder drug medicine name part term test type word".split())


class Place(NamedTuple):
    """A term's words in their sentence. `hard` holds the places of every term's words."""

    tokens: Tokens
    sentence: Sentence
    first: int
    stop: int
    hard: set[int]


def may_be_explained(tokens: Tokens, first: int, stop: int) -> bool:
    """A quick test that spares most terms the patterns."""
    start, end = tokens.starts[first], tokens.ends[stop - 1]
    return bool(
        _CLUE_AFTER.match(tokens.text, end)
        or not _CLUES_BEFORE.isdisjoint(tokens.keys[max(0, first - 10) : first])
        or _BRACKET.search(tokens.text, max(0, start - _LOOK_BACK), start)
    )


def is_explained(place: Place, abbreviation: bool) -> bool:
    """`abbreviation` says that the words behind it will do, however hard they are."""
    tokens, sentence = place.tokens, place.sentence
    start, end = tokens.starts[place.first], tokens.ends[place.stop - 1]
    before = tokens.text[max(sentence.start, start - _LOOK_BACK) : start].lower()
    after = tokens.text[end : end + _LOOK_AHEAD]
    if abbreviation:
        place = place._replace(hard=set())
    return _explained_before(place, before, after) or _explained_after(place, before, after)


def is_plain_gloss(tokens: Tokens, words: Sequence[int], hard: set[int]) -> bool:
    """Whether these words say something, and mostly in everyday words."""
    content = [
        index
        for index in words
        if tokens.words[index].kind is WordKind.WORD
        and tokens.keys[index] not in STOP_WORDS
        and tokens.keys[index] not in _EMPTY_WORDS
    ]
    plain = [index for index in content if index not in hard and tokens.words[index].zipf >= 2.5]
    return len(plain) * 2 > len(content)


def _explained_before(place: Place, before: str, after: str) -> bool:
    """As in "a tube called a stent", "swelling (edema)" and "swelling, or edema, is common"."""
    if _NAMED_BEFORE.search(before[-60:]):
        return True
    tokens, sentence, first = place.tokens, place.sentence, place.first
    if "(" in before or "[" in before:
        opened = _OPENED_BEFORE.search(before)
        if opened and _CLOSED_AFTER.match(after):
            first -= len(opened[0].split(" ")) - 1
            lead = range(max(sentence.first, first - 4), first)
            return bool(lead) and first - 1 not in place.hard and _says_enough(place, lead)
    if (lead_in := _OR_BEFORE.search(before)) and after[:1] in (",", ".", ""):
        first -= len(lead_in[0].split(" ")) - 2
        in_list = "," in before[max(0, lead_in.start() - 25) : lead_in.start()]
        lead = range(max(sentence.first, first - 3), first)
        return not in_list and is_plain_gloss(tokens, lead, place.hard)
    return False


def _explained_after(place: Place, before: str, after: str) -> bool:
    if match := _SAYS_AFTER.match(after) or _NEXT_SENTENCE_SAYS.match(after):
        return _says_enough(place, _gloss(place, after, match.end()))
    if match := _IS_AFTER.match(after):
        is_subject = match["clause"] or _SUBJECT_BEFORE.search(before)
        return bool(is_subject) and _defines(place, _gloss(place, after, match.end()))
    if match := _BRACKETS_AFTER.match(after):
        return _describes(place, _gloss(place, after, match.end()))
    if place.first == 0 and (match := _LABEL_AFTER.match(after)):
        return _describes(place, _gloss(place, after, match.end()))
    if match := _APPOSITIVE_AFTER.match(after):
        in_list = "," in before[-20:] or _LIST_GOES_ON.match(after, match.end())
        return not in_list and _describes(place, _gloss(place, after, match.end()))
    return False


def _gloss(place: Place, after: str, start: int) -> range:
    """The words from `start` in the text after the term, up to the end of their clause."""
    tokens = place.tokens
    offset = tokens.ends[place.stop - 1]
    end = next(_GLOSS_END.finditer(after, start)).start()
    return range(
        bisect_left(tokens.starts, offset + start), bisect_left(tokens.starts, offset + end)
    )


def _says_enough(place: Place, words: range) -> bool:
    return is_plain_gloss(place.tokens, words, place.hard)


def _describes(place: Place, words: range) -> bool:
    """Not a dose, a cross-reference, a brand name, an example or an instruction."""
    if not words:
        return False
    tokens = place.tokens
    opening = tokens.words[words[0]]
    if opening.kind is not WordKind.WORD or opening.initialism:
        return False
    if opening.key in _NOT_A_GLOSS and (opening.key not in ("when", "your") or len(words) < 3):
        return False
    return _says_enough(place, words)


def _defines(place: Place, words: range) -> bool:
    """What follows "is": "a sac of fluid", but not "a common problem" or "easy to treat"."""
    tokens = place.tokens
    if not words or tokens.tags[words[0]] in ("RB", "VBN", "IN", "TO", "CD"):
        return False
    noun = next((index for index in words[:6] if tokens.tags[index].startswith("NN")), None)
    if noun is None or any(tokens.tags[index] in ("IN", "TO") for index in range(words[0], noun)):
        return False
    while noun + 1 in words and tokens.joined[noun + 1] and tokens.tags[noun + 1][:2] == "NN":
        noun += 1
    if _EMPTY_WORDS.isdisjoint(base_forms(tokens.keys[noun])):
        return _says_enough(place, words)
    rest = range(noun + 1, words.stop)
    says_more = not _DEFINING_WORDS.isdisjoint(tokens.keys[rest.start : rest.start + 5])
    names_kind = tokens.keys[noun] in _KINDS and len(rest) > 1
    return (says_more or names_kind) and _says_enough(place, rest)
