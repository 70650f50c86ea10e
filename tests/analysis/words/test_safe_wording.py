"""Wording that could mislead a patient, as the whole analysis offers it."""

import pytest

from healthread.analysis.checks.registry import mark
from healthread.analysis.options import Options
from healthread.languages.tokenizing import tokenize_plain


def finding_on(sentence):
    """On the words in square brackets."""
    text = tokenize_plain(sentence.replace("[", "").replace("]", ""))
    span = sentence.index("["), sentence.index("]") - 1
    return next(each for each in mark(text, Options()) if (each.start, each.end) == span)


@pytest.mark.parametrize(
    ("sentence", "offered"),
    [
        ("Take off the outer bandage, but leave the [dressing] on.", ()),
        ("Your [stools] are black.", ()),
        ("You have an [elevated] risk.", ("raised",)),
    ],
)
def test_a_replacement_keeps_the_meaning(sentence, offered):
    assert finding_on(sentence).wordings == offered


@pytest.mark.parametrize(
    ("sentence", "says"),
    [
        ("You must be [non-weight-bearing] for six weeks.", "no weight"),
        ("You must be [non-weight bearing] for six weeks.", "no weight"),
        ("You must be [non weight bearing] for six weeks.", "no weight"),
        ("The fracture is [displaced].", "out of line"),
        ("Take [norethisterone] for ten days.", "period problems"),
        ("You may get [methoxyflurane].", "ease pain"),
        ("You may get [bivalirudin].", "prevent blood clots"),
        ("It is [non-malignant].", "not cancer"),
        ("Watch for [stridor].", "care at once"),
    ],
)
def test_an_explanation_says_what_matters(sentence, says):
    assert says in finding_on(sentence).explanation
