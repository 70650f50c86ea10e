"""Parts of speech: each word's commonest tag, corrected by its neighbours."""

from collections.abc import Sequence

from healthread.text.language import Word
from healthread.text.lexicon import Trait

_NOUN, _VERB = int(Trait.NOUN), int(Trait.VERB)
_BEFORE_VERB = frozenset(
    "i you we they please don't doesn't didn't can't cannot won't shouldn't never".split()
)
_AUXILIARIES = frozenset(
    "be is are was were been being am has have had get gets got isn't aren't wasn't".split()
)
_BEFORE_NOUN = frozenset(("DT", "PRP$", "JJ", "JJR", "JJS"))
_OBJECT_STARTS = frozenset(("DT", "PRP$", "PRP"))
_PRONOUN_DETERMINERS = frozenset(("this", "that", "these", "those", "some", "all", "both"))
_CHANGEABLE = frozenset(("NN", "NNS", "JJ", "VB", "VBP", "VBZ", "VBD", "VBG"))


def tag_words(words: Sequence[Word], joined: Sequence[bool]) -> list[str]:
    """Penn Treebank tags. `joined[i]` says that no punctuation comes before word i."""
    tags = [word.tag for word in words]
    last = len(words) - 1
    for index, word in enumerate(words):
        tag = tags[index]
        if tag not in _CHANGEABLE:
            continue
        key_before, before = "", ""
        if joined[index]:
            key_before, before = words[index - 1].key, tags[index - 1]
            if before == "RB" and joined[index - 1] and tags[index - 2][0] in "MV":
                key_before, before = words[index - 2].key, tags[index - 2]
        after = tags[index + 1] if index < last and joined[index + 1] else ""
        if tag[0] == "V":
            tags[index] = _verb_in_context(word, key_before, before, after)
        elif word.traits & _VERB:
            tags[index] = _noun_in_context(tag, key_before, before, after)
    return tags


def _noun_in_context(tag: str, key_before: str, before: str, after: str) -> str:
    """For a noun or adjective that can also be a verb."""
    if tag == "NNS":
        acts = before in ("WDT", "WP") or key_before in ("it", "he", "she")
        acts = acts or (before == "NN" and after in ("JJ", "NN", "NNS"))
        return "VBZ" if acts or (after in ("DT", "PRP$") and before[:2] == "NN") else tag
    if before == "MD" or key_before in _BEFORE_VERB or key_before in ("do", "does", "did"):
        return "VB"
    if after in _OBJECT_STARTS and before in ("", "TO", "CC", "RB", "NNS"):
        return "VB"
    return "VBP" if tag == "NN" and before == "NNS" and after[:1] in ("N", "J", "T") else tag


def _verb_in_context(word: Word, key_before: str, before: str, after: str) -> str:
    tag = word.tag
    if tag == "VBD":
        return "VBN" if key_before in _AUXILIARIES or before in _BEFORE_NOUN else tag
    follows_modifier = before in _BEFORE_NOUN and key_before not in _PRONOUN_DETERMINERS
    if tag == "VBG":
        return "NN" if (follows_modifier or before == "NN") and after in ("", "VBZ") else tag
    if word.traits & _NOUN and (follows_modifier or key_before == "of"):
        return "NNS" if tag == "VBZ" else "NN"
    return tag
