import pytest

from healthread.languages import DEFAULT_LANGUAGE
from healthread.vocabulary.drugs import medicines

is_drug, drug_hint = medicines(DEFAULT_LANGUAGE).is_drug, medicines(DEFAULT_LANGUAGE).hint


@pytest.mark.parametrize(
    "key", ["warfarin", "eliquis", "paracetamol", "tylenol", "co-codamol", "nystatin", "zofenopril"]
)
def test_generic_brand_and_unlisted_names_are_drugs(key):
    assert is_drug(key)


@pytest.mark.parametrize(
    "key",
    ["april", "cholesterol", "mongrel", "ghrelin", "histidine", "precipitant", "iron", "", "mab"],
)
def test_look_alikes_are_not_drugs(key):
    assert not is_drug(key)
    assert drug_hint(key) == ""


@pytest.mark.parametrize(
    ("key", "says"),
    [
        ("lisinopril", "blood pressure"),
        ("pitavastatin", "cholesterol"),
        ("omeprazole", "stomach acid"),
        ("aripiprazole", "mental health"),
        ("azithromycin", "antibiotic"),
        ("cefixime", "antibiotic"),
    ],
)
def test_the_longest_stem_gives_the_hint(key, says):
    assert says in drug_hint(key)


@pytest.mark.parametrize("key", ["nystatin", "pentostatin", "vinblastine", "amantadine"])
def test_a_drug_outside_its_stems_family_gets_no_hint(key):
    assert drug_hint(key) == ""
