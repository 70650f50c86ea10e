"""Stemming by dictionary: each inflected form is listed with its lemma."""

from functools import cache

from healthread.languages.english.files import FILES
from healthread.storage.archive import load_archive
from healthread.storage.formats import Format

LEMMA_FORMAT = Format("healthread-lemmas", 1, "lemma dictionary")
LEMMA_FILE = "lemmas.hrdata"


def lemma(key: str) -> str:
    """The dictionary form of a word's key. A word that is not listed stays as it is."""
    form = key.removesuffix("'s")
    return _dictionary().get(form, form)


@cache
def _dictionary() -> dict[str, str]:
    header, _ = load_archive(FILES.path(LEMMA_FILE), LEMMA_FORMAT)
    return {form: base for base, forms in header["forms"].items() for form in forms.split()}
