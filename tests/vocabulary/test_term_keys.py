import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthread.languages.english.language import ENGLISH
from healthread.languages.tokenizing import tokenize_plain
from healthread.text.grammar import Form
from healthread.text.shortcuts import switched_off
from healthread.vocabulary.glossary import glossary
from healthread.vocabulary.phrases import PhraseTable, without_overlaps
from healthread.vocabulary.term_keys import term_key, word_keys

SAME = """
    thrombus/thrombi, embolus/emboli, rhonchus/rhonchi, vertebra/vertebrae, bursa/bursae,
    diverticulum/diverticula, bacterium/bacteria, metastasis/metastases, stenosis/stenoses,
    cervix/cervices, apex/apices, phalanx/phalanges, stoma/stomata, foramen/foramina,
    ganglion/ganglia, testis/testes, tooth/teeth, foot/feet, louse/lice, calf/calves,
    child/children, person/people, biopsy/biopsies, virus/viruses, abscess/abscesses,
    edema/oedema, anemia/anaemia, esophagus/oesophagus, diarrhea/diarrhoea, fetus/foetus,
    hemorrhage/haemorrhages, tumor/tumours, nevus/naevi, goiter/goitre, etiology/aetiology,
    catheterization/catheterisation, counseling/counselling, celiac/coeliac, cesarean/caesarean,
    gastroesophageal/gastro-oesophageal, angioedema/angio-oedema, angioedema/angiooedema,
    lymphedema/lymphoedema, hematoma/haematomata, condyloma/condylomata,
    Crohn's disease/Crohn disease, Crohn’s disease/crohns disease, stent/stent's,
    lymph node/lymph-nodes, pre-eclampsia/preeclampsia, x-ray/xray, beta blocker/beta-blockers,
    EDEMA/Edema, CYSTS/cyst, UTI/UTIs, uti/UTI, HbA1c/hba1c, PET scan/pet scans, purée/puree
"""
DIFFERENT = """
    PsA/PSA, AIDS/aid, AIDS/aids, ileum/ilium, CRPS/CRP, PrEP/prep, eGFR/EGFR, SAD/sad,
    dressing/dress, news/new, lens/len, pylori/pylorus, aura/aurum, alumina/aluminum, four/for,
    shingles/shingle, genetics/genetic, a trial/atrial, mucus/mucous, humerus/humorous
"""


def pairs(written):
    return [pair.strip().split("/") for pair in written.split(",")]


def finds(listed, written):
    """In a sentence, and by itself."""
    table = PhraseTable([(listed, None)], ENGLISH)
    (tokens,) = tokenize_plain(f"Ask about {written} today.").blocks
    return bool(table.find_all(tokens)), bool(table.look_up(written))


@pytest.mark.parametrize(("one", "other"), pairs(SAME))
def test_spellings_of_one_term(one, other):
    assert term_key(one, ENGLISH) == term_key(other, ENGLISH)
    assert finds(one, other) == finds(other, one) == (True, True)


@pytest.mark.parametrize(("one", "other"), pairs(DIFFERENT))
def test_different_terms(one, other):
    assert term_key(one, ENGLISH) != term_key(other, ENGLISH)
    assert finds(one, other) == (False, False)


@pytest.mark.parametrize(
    ("listed", "written", "form"),
    [
        ("oedema", "Edema", Form.AS_LISTED),
        ("follow-up", "follow up", Form.AS_LISTED),
        ("Down's syndrome", "Downs syndrome", Form.AS_LISTED),
        ("tooth", "teeth", Form.S),
        ("teeth", "tooth", Form.SINGULAR),
        ("pass away", "passes away", Form.S),
        ("pass away", "passed away", Form.PAST_OR_PARTICIPLE),
        ("catheterize", "catheterising", Form.ING),
        ("undergo", "underwent", Form.PAST),
        ("car", "caring", None),
        ("wind", "wound", None),
        ("leave", "left", None),
    ],
)
def test_a_table_says_which_form_it_found(listed, written, form):
    found = PhraseTable([(listed, None)], ENGLISH).look_up(written)
    assert [each.form for each in found] == [form] * bool(form)


def test_the_longest_phrase_wins_and_punctuation_breaks_it():
    listed = ("Stool", "stool softener", "Graves' disease")
    table = PhraseTable(zip(listed, listed, strict=True), ENGLISH)
    text = tokenize_plain("Stool softeners ease stool, softener or not, in Graves' disease.")
    assert [each[:3] for each in without_overlaps(table.find_all(text.blocks[0]))] == [
        (0, 2, "stool softener"),
        (3, 4, "Stool"),
        (8, 10, "Graves' disease"),
    ]


def test_an_exact_table_finds_no_other_form():
    table = PhraseTable([("stop", 1), ("stop taking", 2), ("stop", 3)], ENGLISH, exact=True)
    assert [each.value for each in table.starting_at(["not", "stop", "taking"], 1)] == [2, 1, 3]
    assert table.starting_at(["stopped"], 0) == []


def test_the_quick_test_for_plain_words_changes_no_key():
    words = {word for term in glossary(ENGLISH) for word in term.split()} | set(SAME.split())
    quick = list(map(word_keys.__wrapped__(ENGLISH), words))
    with switched_off():
        assert list(map(word_keys.__wrapped__(ENGLISH), words)) == quick


@given(st.text(max_size=12) | st.text("aesiS-'’ .é1", max_size=8))
def test_any_listed_text_finds_itself(term):
    found = PhraseTable([(term, None)], ENGLISH).look_up(term)
    assert bool(found) == bool(term_key(term, ENGLISH))
