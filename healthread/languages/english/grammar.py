"""English grammar, as the rest of the program asks for it."""

from healthread.languages.english import inflection
from healthread.text.grammar import Form, Grammar


class EnglishGrammar(Grammar):
    def form_of(self, original: str, base: str, tag: str = "") -> Form:
        return inflection.form_of(original, base, tag)

    def inflect(self, phrase: str, form: Form, *, verb: bool) -> str:
        return inflection.inflect(phrase, form, verb=verb)
