"""The one definition of where a sentence ends inside a block."""

import re
from collections.abc import Sequence

from healthread.text.language import Word, WordKind

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_GOES_ON = re.compile(r"[.!?…][\"'”’)\]]*\s*[,;:]|^\.[-–/]$")
_CLOSED = re.compile(r"[.!?…]\s*[\"'”’)\]]")
_ELLIPSIS = re.compile(r"\. ?\.|…")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEVER_LAST = _set("e.g i.e eg ie vs v cf viz approx incl esp vit")
_TITLES = _set("dr drs mr mrs ms mx prof st mt ft rev sr fr")
_SHORTENED = _set(
    """etc al dr inc ltd co corp jr dept univ assoc ave blvd rd ste apt rm bldg no nos fig figs ref
    refs vol ch sec p pp ext tel ph mg mcg ug g gm kg ml dl l cc oz fl lb lbs tsp tbsp tbs pt pts qt
    gal mm cm km min mins hr hrs h wk wks mo mos yr yrs max avg temp tab tabs cap caps deg wt ht
    bid tid qid qd prn po hs sq sp spp subsp var ca resp appt jan feb mar apr jun jul aug sep sept
    oct nov dec mon tue tues wed thu thur thurs fri sat sun staph strep
    gtt gtts meq iu mmol meds hosp"""
)
# These are also whole words, so only a number after them shows that they are shortened.
_BEFORE_NUMBER_ONLY = _set("no mar sat sun wed fig")
# After these a single letter is a name ("vitamin D"), not somebody's initial.
_LETTERED = _set(
    """vitamin vitamins hepatitis hep type types group part plan class factor phase stage grade
    influenza strep hemophilia haemophilia protein appendix table figure schedule zone and or
    degrees category option step room ward building penicillin immunoglobulin troponin"""
)
_DAYS = _set("mon tue tues wed thu thur thurs fri sat sun")
_POINTERS = _set("a the your my our his her their")
_LABELS = _set("step question tip fig figure table")
_CARRY_ON = _set("a and as at by daily each every for in of on once or per to twice with")
_ROMAN = _set("ii iii iv vi vii viii ix")
_SHORT_WORD = 4
_OPENING_TAGS = _set("DT PRP PRP$ IN CC MD WDT WP WRB EX TO RB VB VBP VBZ UH")


def ends_sentence(words: Sequence[Word], index: int, first: int, gap: str) -> bool:
    """Whether `gap`, which holds a stop and comes before `words[index]`, ends a sentence.

    `first` is the index of the current sentence's first word.
    """
    following = words[index]
    capital = following.text[0].isupper()
    if _GOES_ON.search(gap):
        return False
    if _ELLIPSIS.search(gap):
        return capital and following.key != "i"
    if not capital and following.kind is WordKind.WORD and _CLOSED.search(gap):
        return False
    if "." not in gap:
        return True
    if gap == "." and not capital:  # "notes.pdf"
        return False
    return _full_stop_ends(words, index, first, capital)


def _full_stop_ends(words: Sequence[Word], index: int, first: int, capital: bool) -> bool:
    last, following = words[index - 1], words[index]
    before = words[index - 2] if index - 2 >= first else None
    if last.kind is WordKind.NUMBER:
        if last.key.isdigit():  # A step number that runs on in the paragraph is not a sentence.
            is_label = not before or (index - 2 == first and before.key in _LABELS)
            return not is_label or len(last.key) > 2
        return capital or not last.key[-1].isalpha()
    if index == 1 and (len(last.key) == 1 or last.key in _ROMAN):  # A letter that marks an item.
        return False
    # Among capitals, only the word itself shows whether it starts a sentence.
    shouted = following.text.isupper() and last.text.isupper() and not following.initialism
    capital = capital and not (shouted and following.key in _CARRY_ON)
    if last.key in _NEVER_LAST and not last.text.isupper():
        return False
    if last.key in _TITLES and (last.text.istitle() or (shouted and last.key in ("dr", "mrs"))):
        return capital and _title_is_last(last, before, following)
    if len(last.key) == 1 and last.text.isupper():
        if before and (before.key in _LETTERED or before.kind is WordKind.NUMBER):
            return capital or (following.kind is WordKind.NUMBER)
        in_name = before and before.tag == "NNP" and before.text.istitle()
        is_word = not in_name and _is_plain_word(following)
        return capital and (_opens_sentence(following) or is_word)
    if "." in last.key and last.kind is WordKind.WORD:
        if last.text.isupper() and last.key not in ("a.m", "p.m"):
            return capital and (_opens_sentence(following) or _is_subject(words, index))
        return capital and not _is_time_word(following)
    if last.key in _DAYS and following.key in _DAYS:
        return False
    if last.key in _BEFORE_NUMBER_ONLY and (last.text.istitle() or last.key in ("no", "fig")):
        return following.kind is not WordKind.NUMBER and (capital or last.key not in _DAYS)
    if (last.key in _SHORTENED and last.key not in _BEFORE_NUMBER_ONLY) or len(last.key) == 1:
        return capital
    # A short word after a number is a unit, as in "a 2 in. strip", if the writer uses capitals.
    is_unit = before and before.kind is WordKind.NUMBER and len(last.key) <= _SHORT_WORD
    return not (is_unit and following.text.islower() and words[first].text[0].isupper())


def _title_is_last(title: Word, before: Word | None, following: Word) -> bool:
    """True of "your Dr. She" and "Main St. Parking", and not of "Dr. May" or "St. John"."""
    if title.key in ("dr", "drs", "mr", "mrs", "ms", "prof"):
        names_street = before and before.text.istitle() and not before.tag.startswith("VB")
        is_noun = before and (before.key in _POINTERS or names_street)
        is_name = following.key in ("will", "may", "do", "he", "so", "long")
        return _opens_sentence(following) and bool(is_noun or not is_name)
    in_address = before and before.text.istitle() and before.tag[:2] in ("NN", "JJ")
    return _opens_sentence(following) or bool(in_address and _is_plain_word(following))


def _is_subject(words: Sequence[Word], index: int) -> bool:
    """True of "U.S. Doctors use", and not of "U.S. Army runs" or "U.S. Centers for"."""
    if index + 1 == len(words) or words[index].tag not in ("NNS", "JJ", "JJS"):
        return False
    return words[index + 1].text.islower() and words[index + 1].tag not in ("IN", "CC")


def _opens_sentence(following: Word) -> bool:
    is_initial = len(following.key) == 1 and following.key not in "ai"
    return following.tag in _OPENING_TAGS and not is_initial


def _is_plain_word(following: Word) -> bool:
    """A common word, and so not the surname or species after an initial."""
    return following.zipf >= 3.5 and following.tag != "NNP" and len(following.key) > 1


def _is_time_word(following: Word) -> bool:
    zones = ("et", "est", "ct", "cst", "pt", "pst", "gmt", "eastern", "central", "pacific")
    return following.key.startswith(WEEKDAYS) or following.key in zones
