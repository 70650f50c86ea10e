from decimal import Decimal

import pytest

from healthread.languages import DEFAULT_LANGUAGE
from healthread.text.blocks import Block
from healthread.text.tokens import Tokens
from healthread.vocabulary.quantities.pieces import pieces_of
from healthread.vocabulary.quantities.quantity_reader import QuantityReader, number_words
from healthread.vocabulary.quantities.written import chances_in, quantities_of

value_of = number_words(DEFAULT_LANGUAGE).value


def tokens_of(text):
    return Tokens(Block(text), DEFAULT_LANGUAGE)


def pieces(text):
    tokens = tokens_of(text)
    return pieces_of(tokens, tokens.sentences[0])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,200", "1200"),
        (".5", "0.5"),
        ("Twenty-five", "25"),
        ("two hundred and fifty", "250"),
        ("2.5 million", "2500000"),
        ("thousand", "1000"),
    ],
)
def test_digits_and_words_have_one_value(text, value):
    assert value_of(text) == Decimal(value)


@pytest.mark.parametrize("text", ["", "pill", "1,2", "1.2.3", "9" * 100])
def test_other_text_has_none(text):
    assert value_of(text) is None


def test_a_piece_knows_its_own_place_and_its_words():
    text = "Don't take 10-20mg daily"
    found = pieces(text)
    assert [each.key for each in found] == "do not take 10 - 20 mg per day".split()
    twenty = found[5]
    assert text[twenty.start : twenty.end] == "20"
    assert text[twenty.word_start : twenty.word_end] == "10-20mg"


@pytest.mark.parametrize(
    ("text", "kind", "measure", "values"),
    [
        ("0.5 g", "AMOUNT", "mass", [500_000]),
        ("one and a half level teaspoons", "AMOUNT", "volume", [7.5]),
        ("1½ tablets", "AMOUNT", "count", [1.5]),
        ("4 to 6 hours", "AMOUNT", "time", [14_400, 21_600]),
        ("1 out of every 20", "AMOUNT", "percent", [5]),
        ("5 per cent", "AMOUNT", "percent", [5]),
        ("400 I.U.", "AMOUNT", "units", [400]),
        ("every other day", "RATE", "time", [172_800]),
        ("once a week", "RATE", "time", [604_800]),
        ("per kg", "RATE", "mass", [1_000_000_000]),
        ("8:30 in the evening", "CLOCK", "time", [20 * 60 + 30]),
        ("noon", "CLOCK", "time", [12 * 60]),
    ],
)
def test_a_quantity_has_one_standard_form(text, kind, measure, values):
    keys = [each.key for each in pieces(text)]
    found = QuantityReader(keys, DEFAULT_LANGUAGE).read(0)
    assert (found.kind.name, found.measure, list(found.values)) == (kind, measure, values)
    assert found.stop == len(keys)


def test_a_written_quantity_keeps_its_numerals_and_what_it_is_per():
    tokens = tokens_of("It was 0,5-1.0 mmol/L.")
    *_, amount, rate = quantities_of(tokens, tokens.sentences[0])
    assert [each.text for each in amount.numerals] == ["0,5", "1.0"]
    assert (amount.unit.measure, amount.per_key, amount.ends_range) == ("mmol", "l", True)
    assert rate.is_rate


def test_a_sentence_is_read_once():
    tokens = tokens_of("Take 5 mg.")
    assert quantities_of(tokens, tokens.sentences[0]) is quantities_of(tokens, tokens.sentences[0])


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("1 in 20", [20]),
        ("one woman in a thousand", [1000]),
        ("a one-in-five chance", [5]),
        ("2 of 10 people", [10]),
        ("5 per 100 000", [100_000]),
        pytest.param("1 in 10" + " 000" * 50, [10**10], id="endless zeros"),
        ("page 2 of 10", []),
        ("4 in 24 hours", []),
        ("35 in 2019", []),
        ("the 6-in-1 vaccine", []),
    ],
)
def test_a_chance_is_out_of_a_group(text, groups):
    assert [each.group for each in chances_in(tokens_of(text))] == groups
