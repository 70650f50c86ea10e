"""The two tables of word forms that `training/rebuild/build_lemmas.py` generates."""

from functools import cache
from typing import NamedTuple

from healthread.languages.english.files import FILES
from healthread.storage.formats import Format

LEMMA_FORMAT = Format("healthread-lemmas", 1, "lemma dictionary")
LEMMA_FILE = "lemmas.hrdata"
IRREGULAR_FILE = "irregular-forms.tsv"
NO_FORM = "-"


class VerbForms(NamedTuple):
    s: str
    past: str
    participle: str
    ing: str


class IrregularForms(NamedTuple):
    """What the rules of `inflection` would get wrong.

    `verbs` and `plurals` are by base form, and `verb_bases` and `singulars` lead back to it.
    A word that only looks like a plural, such as "lens", is its own singular.
    """

    verbs: dict[str, VerbForms]
    plurals: dict[str, str]
    verb_bases: dict[str, str]
    singulars: dict[str, str]


def lemma(key: str) -> str:
    """The dictionary form of a word's key. A word that is not listed stays as it is."""
    form = key.removesuffix("'s")
    return _dictionary().get(form, form)


@cache
def irregular_forms() -> IrregularForms:
    forms = IrregularForms({}, {}, {}, {})
    for kind, base, given, recognised in FILES.rows(IRREGULAR_FILE):
        leading_back = forms.verb_bases if kind == "verb" else forms.singulars
        leading_back.update(dict.fromkeys(recognised.split(), base))
        if kind == "verb":
            forms.verbs[base] = VerbForms(*(each.strip(NO_FORM) for each in given.split()))
        elif given:
            forms.plurals[base] = given.strip(NO_FORM)
    return forms


@cache
def _dictionary() -> dict[str, str]:
    from healthread.storage.archive import load_archive  # It loads NumPy.

    header, _ = load_archive(FILES.path(LEMMA_FILE), LEMMA_FORMAT)
    return {form: base for base, forms in header["forms"].items() for form in forms.split()}
