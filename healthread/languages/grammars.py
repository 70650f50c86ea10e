"""The `Grammar` of each language. It reads tokens, so it cannot be a field of their `Language`."""

from healthread.languages.english.grammar import EnglishGrammar
from healthread.text.grammar import Grammar
from healthread.text.language import Language

_GRAMMARS: dict[str, Grammar] = {"en": EnglishGrammar()}


def grammar_of(language: Language) -> Grammar:
    return _GRAMMARS[language.code]
