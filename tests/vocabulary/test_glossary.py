import pytest

from healthread.analysis.checks.registry import mark
from healthread.analysis.findings import FindingKind
from healthread.analysis.options import Options
from healthread.languages.english.files import FILES
from healthread.languages.tokenizing import tokenize_plain
from healthread.vocabulary.drugs import is_drug
from healthread.vocabulary.glossary import Role, find_entry, glossary
from healthread.vocabulary.phrases import phrase_key

ABOUT_WORDS = (
    FindingKind.TECHNICAL_TERM,
    FindingKind.HARD_WORD,
    FindingKind.ABBREVIATION,
    FindingKind.WORDING,
)


def hard_words(wording):
    text = tokenize_plain(wording)
    findings = (each for each in mark(text, Options()) if each.kind in ABOUT_WORDS)
    return [text.text[each.start : each.end] for each in findings if not each.explained]


def test_every_explanation_passes_the_programs_own_check():
    wordings = {entry.explanation for entry in glossary().values()}
    wordings |= {meaning for _, _, meaning in FILES.rows("glossary", "word-parts.tsv") if meaning}
    assert {wording: hard for wording in wordings if (hard := hard_words(wording))} == {}
    assert hard_words("an infarction of the myocardium")


def test_each_term_is_listed_once_in_order_and_can_be_found():
    terms = [row[0] for row in FILES.rows("glossary", "entries.tsv")]
    assert len(terms) >= 2500
    assert terms == sorted(set(terms))
    assert [term for term in terms if phrase_key(term) != term] == []


def test_an_explanation_is_one_line_that_fits_in_brackets():
    for entry in glossary().values():
        assert 0 < len(entry.explanation) <= 120, entry
        assert not entry.explanation.endswith("."), entry
        assert set("()").isdisjoint(entry.explanation), entry


def test_no_medicine_name_or_number_has_a_replacement():
    for entry in glossary().values():
        if entry.replacements:
            assert entry.role is not Role.NAME, entry
            assert not any(map(is_drug, entry.term.split())), entry
            assert not any(map(str.isdigit, entry.term + "".join(entry.replacements))), entry


@pytest.mark.parametrize(
    ("key", "term"),
    [
        ("biopsies", "biopsy"),
        ("metastases", "metastasis"),
        ("diverticula", "diverticulum"),
        ("dilating", "dilate"),
        ("hypoglycaemia", "hypoglycemia"),
        ("oesophagus", "esophagus"),
        ("lymph-nodes", "lymph node"),
        ("nsaids", "nsaid"),
    ],
)
def test_a_term_is_found_in_any_form_and_spelling(key, term):
    assert find_entry(key).term == term


@pytest.mark.parametrize("key", ["shunted", "tbs", "cts", "table", ""])
def test_a_look_alike_gets_no_entry(key):
    assert find_entry(key) is None
