"""`Grammar`: how a language inflects words and fits them into a sentence."""

from abc import ABC, abstractmethod
from enum import Enum, auto


class Form(Enum):
    BASE = auto()
    S = auto()  # A plural, or a verb after "he".
    PAST = auto()
    PARTICIPLE = auto()
    ING = auto()


class Grammar(ABC):
    @abstractmethod
    def form_of(self, original: str, base: str, tag: str = "") -> Form:
        """Which form of `base` the phrase `original` is. Its `tag` tells "took" from "taken"."""

    @abstractmethod
    def inflect(self, phrase: str, form: Form, *, verb: bool) -> str:
        """Inflect a verb phrase's first word, or a noun phrase's head."""
