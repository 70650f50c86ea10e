"""What is stored when a person confirms a change of meaning, and which changes it covers."""

from healthread.rewriting.meaning.changes import MeaningChange
from healthread.text.words import digest


def is_confirmed(change: MeaningChange, stored: frozenset[str]) -> bool:
    return digest(change.identity) in stored


def with_confirmation(
    change: MeaningChange, stored: frozenset[str], *, confirmed: bool
) -> frozenset[str]:
    key = {digest(change.identity)}
    return stored | key if confirmed else stored - key
