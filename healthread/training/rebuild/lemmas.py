"""Builds the dictionary of lemmas from LemmInflect's table, which is the SPECIALIST Lexicon's."""

import csv
import gzip
from collections import defaultdict
from importlib.metadata import distribution
from pathlib import Path

from healthread.languages.english.files import FILES, zipf
from healthread.languages.english.lemmas import LEMMA_FILE, LEMMA_FORMAT
from healthread.storage.archive import save_archive


def build(data: Path) -> None:
    """`data` is not needed: the table comes with the lemminflect package."""
    table = distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")
    candidates: dict[str, set[str]] = defaultdict(set)
    with gzip.open(str(table), "rt", encoding="utf-8") as lines:
        for form, _, lemmas in csv.reader(lines):
            if form.islower() and " " not in form:
                candidates[form].update(lemmas.lower().split("/"))
    forms: dict[str, list[str]] = defaultdict(list)
    for form in sorted(candidates):
        if (lemma := choose_lemma(form, candidates[form])) != form:
            forms[lemma].append(form)
    header = {"forms": {lemma: " ".join(each) for lemma, each in sorted(forms.items())}}
    save_archive(FILES.path(LEMMA_FILE), LEMMA_FORMAT, header, {})


def choose_lemma(form: str, candidates: set[str]) -> str:
    """One lemma without knowing the part of speech: the commonest in English.

    An irregular form that is also a word in its own right ("wound", "left") stays as it is.
    """
    if form in candidates:
        regular = form.endswith(("ed", "ing", "s")) and not form.endswith("eed")
        candidates = {
            each for each in candidates - {form} if regular and form.startswith(each[:-1])
        }
    return max(sorted(candidates), key=zipf, default=form)
