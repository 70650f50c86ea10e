"""A text is judged by the language that it carries, with nothing left over from another."""

import shutil

import pytest

from healthread.analysis.checks.registry import mark
from healthread.analysis.options import Options
from healthread.languages import DEFAULT_LANGUAGE
from healthread.languages.english.language import English
from healthread.text.blocks import Block
from healthread.text.language import LanguageFiles
from healthread.text.tokens import TokenizedText

# In each file, some English and what stands in its place in the made-up language.
CHANGES = {
    "checks/hard-words.tsv": ("utilize;utilise\t", "employ\t"),
    "glossary/entries.tsv": ("redness of the skin", "a glow"),
    "units.tsv": ("mcg", "zog"),
}


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    folder = shutil.copytree(DEFAULT_LANGUAGE.files.folder, tmp_path_factory.mktemp("xx") / "xx")
    for name, (old, new) in CHANGES.items():
        (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new), "utf-8")
    return English(LanguageFiles(str(folder)))


def advice(language):
    blocks = [Block("Utilize the cream. Employ the spray. Look for erythema. Take .5 zog daily.")]
    text = TokenizedText.of(blocks, language)
    return {
        (each.kind, text.text[each.start : each.end]): each.explanation
        for each in mark(text, Options())
    }


def test_two_languages_in_one_process_keep_their_own_words_glossary_and_units(made_up):
    english, other = advice(DEFAULT_LANGUAGE), advice(made_up)
    for key in ("hard-word", "Employ"), ("dose", ".5 zog"):
        assert (key in english, key in other) == (False, True)
    assert ("hard-word", "Utilize") in english.keys() - other.keys()
    assert other["technical-term", "erythema"] == "a glow"
    assert advice(DEFAULT_LANGUAGE) == english != other
