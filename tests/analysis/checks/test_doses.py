import pytest

from healthread.analysis.analyzer import analyze_document
from healthread.analysis.checks.doses import Fault, unsafe_doses
from healthread.analysis.priorities import group_findings
from healthread.documents.plain_text import read_plain
from healthread.languages import DEFAULT_LANGUAGE
from healthread.text.blocks import Block
from healthread.text.tokens import Tokens


def found(text):
    findings = unsafe_doses(Tokens(Block(text), DEFAULT_LANGUAGE), 6)
    return [(text[each.start : each.end], each.fault) for each in findings]


EXAMPLES = {
    Fault.BARE_POINT: ("Take .5 mgs.", ".5 mgs"),
    Fault.TRAILING_ZERO: ("Give 250 mg/5.0 mL.", "5.0 mL"),
    Fault.DECIMAL_COMMA: ("Give 1,5 million units.", "1,5 million units"),
    Fault.LONG_NUMBER: ("Give 50000 units.", "50000 units"),
    Fault.FRACTION: ("Take 1 1/2 tablets.", "1/2 tablets"),
    Fault.U: ("Give 50 U/kg.", "50 U"),
    Fault.IU: ("Take 400 I.U. daily.", "400 I.U."),
    Fault.CC: ("Give 5cc.", "5cc"),
    Fault.MICRO_SIGN: ("Give 10 ug/min.", "10 ug"),
    Fault.SPOON: ("Give 2 level teaspoons of the syrup.", "2 level teaspoons"),
    Fault.EVERY: ("Use it q2wk.", "q2wk"),
    Fault.TIMES_DAYS: ("Use it X3d.", "X3d"),
    Fault.STOP_OR_DISCHARGE: ("D/C aspirin.", "D/C"),
    Fault.AD_LIB: ("Drink ad lib.", "ad lib"),
    Fault.SHORTHAND: ("Take it qod.", "qod"),
    Fault.AMBIGUOUS_NAME: ("Give MS 10mg.", "MS"),
    Fault.NAME_RUN_INTO_DOSE: ("Give digoxin125mcg.", "digoxin125mcg"),
}


@pytest.mark.parametrize("fault", Fault)
def test_a_finding_names_its_fault(fault):
    text, words = EXAMPLES[fault]
    assert found(text) == [(words, fault)]


def test_doses_with_one_fault_share_a_row_of_fix_first_but_are_each_listed():
    analysis = analyze_document(read_plain("Take .5 mg bid. Then take .25 mg tid."))

    def doses(fixes):
        return [analysis.text[fix.first.start : fix.first.end] for fix in fixes if fix.is_safety]

    assert doses(analysis.fix_first) == [".5 mg", "bid", "tid"]
    assert doses(group_findings(analysis.findings)) == [".5 mg", "bid", ".25 mg", "tid"]


@pytest.mark.parametrize(
    "text",
    [
        "Your blood sugar is 4.0 mmol.",
        "It was 12.0 mmol this morning.",
        "If your sugar is below 4.0 mmol, take 3 glucose tablets.",
        "Take 3 glucose tablets if it is under 4.0 mmol.",
        "Aim for 4.0 to 7.0 mmol/L.",
        "Your HbA1c is 48.0 mmol/mol.",
        "Hemoglobin: 10.0 gm%.",
        "The ALT was 40 U/L, and then 330 IU/li.",
        "The CA-125 was 35 U/mL.",
        "The air had 25 µg/m³ of dust.",
        "Add .5 tablespoon of oil, and 1/2 liter of milk.",
        "They shipped 50000 doses.",
        "She had 2 u/s scans.",
        "They gave the CAP1 vaccine to PC patients.",
        "I thank the 2 of u.",
    ],
)
def test_what_is_no_dose_is_left_alone(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Potassium: .5 mmol",
        "The usual dose of potassium is .5 mmol.",
        "If your level is low, take .5 mmol.",
    ],
)
def test_a_unit_of_tests_and_doses_is_a_dose_unless_a_test_is_named(text):
    assert found(text) == [(".5 mmol", Fault.BARE_POINT)]
