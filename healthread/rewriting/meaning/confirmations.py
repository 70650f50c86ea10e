"""What is stored when a person confirms a change of meaning, and which changes it covers.

The key that is stored is a hash of the change's facts, so messages can be reworded freely.
Release 1.0.0 stored a hash of its message. That wording is frozen here, for matching only.
"""

import json
import re

from healthread.languages import DEFAULT_LANGUAGE
from healthread.rewriting.meaning.meaning_change import ChangeKind, Extent, MeaningChange
from healthread.text.words import digest

# Never edit these, or the two functions at the end: stored reviews hold hashes of the result.
_WORDING_OF_1_0_0 = {
    (Extent.WORDS, ChangeKind.CHANGED): "{old} became {new}.",
    (Extent.WORDS, ChangeKind.LOST): "{old} is gone{from_context}.",
    (Extent.WORDS, ChangeKind.ADDED): "{new} is new{in_context}.",
    (Extent.WORDS, ChangeKind.SWAPPED): "{old} have traded places.",
    (Extent.PASSAGE, ChangeKind.LOST): "A passage with {listed} is gone.",
    (Extent.PASSAGE, ChangeKind.ADDED): "A passage with {listed} is new.",
    (Extent.PASSAGE, ChangeKind.MOVED): "{context} moved from under {old} to {new}.",
    (Extent.LIST_ITEM, ChangeKind.LOST): "{old} is gone from the list under {context}",
    (Extent.INSTRUCTION, ChangeKind.LOST): "An instruction is gone: {old}",
}


def is_confirmed(change: MeaningChange, stored: frozenset[str]) -> bool:
    return _key(change) in stored or not stored.isdisjoint(_keys_of_1_0_0(change))


def with_confirmation(
    change: MeaningChange, stored: frozenset[str], *, confirmed: bool
) -> frozenset[str]:
    if confirmed:
        return stored | {_key(change)}
    return stored - {_key(change), *_keys_of_1_0_0(change)}


def _key(change: MeaningChange) -> str:
    return digest([json.dumps(change.identity)])


def _keys_of_1_0_0(change: MeaningChange) -> set[str]:
    """Of a unit that it did not know, that release quoted only the number, if there was one."""
    if (change.extent, change.kind) not in _WORDING_OF_1_0_0:
        return set()
    unknown = DEFAULT_LANGUAGE.word_class("meaning.units_unknown_to_1_0_0")
    needs_a_unit = DEFAULT_LANGUAGE.pattern("meaning.quoted_by_1_0_0_only_with_a_unit")

    def without_unit(words: str) -> str:
        rest, _, last = re.sub("^/", "/ ", words).rpartition(" ")
        return needs_a_unit.sub("", rest.strip()) if rest and last.lower() in unknown else words

    old, new = (tuple(filter(None, map(without_unit, each))) for each in (change.old, change.new))
    passages = [side.text if side else "" for side in (change.before, change.after)]
    versions = (change, change._replace(old=old, new=new))
    return {digest([_message_of_1_0_0(each), *passages]) for each in versions}


def _message_of_1_0_0(change: MeaningChange) -> str:
    def quoted(words: str) -> str:
        return f"“{words[:80]}…”" if len(words) > 80 else f"“{words}”"

    context = change.context and quoted(change.context)
    distinct = list(dict.fromkeys(map(quoted, change.old or change.new)))
    return _WORDING_OF_1_0_0[change.extent, change.kind].format(
        old=" and ".join(map(quoted, change.old)),
        new=" and ".join(map(quoted, change.new)),
        listed=", ".join(distinct[:5]) + (" and more" if distinct[5:] else ""),
        context=context,
        from_context=context and f" from {context}",
        in_context=context and f" in {context}",
    )
