import statistics
from dataclasses import replace

import pytest

from healthread.analysis.options import Options, Readers
from healthread.documents.plain_text import read_plain
from healthread.documents.source import Source
from healthread.languages import DEFAULT_LANGUAGE
from healthread.library.audits import change_since_last_audit, record_audit, rewrites_table
from healthread.library.handouts import TermUse
from healthread.library.listing import COLUMNS, HandoutListing, folder_names
from healthread.library.overview import (
    KeywordContrast,
    costliest_terms,
    formula_tables,
    standing_table,
)
from healthread.library.scanning import ScanTask, Scorer
from healthread.library.summary_table import Share
from tests.library.handouts import EASY, HARD, named, refresh, write_handouts


def test_the_headline_and_the_order_of_fixing(library):
    listing = HandoutListing(library.handouts(), None)
    assert listing.headline == "2 of 5 meet the target, 1 could not be scored"
    ranks = [(handout.name, listing.ranks.get(handout.id)) for handout in listing.handouts]
    assert ranks == [
        ("pills.txt", 1),  # It is easy to read, but its dose is unsafe.
        ("warfarin.txt", 2),
        ("stent.txt", 3),
        ("cut.txt", None),
        ("empty.txt", None),
    ]


@pytest.mark.parametrize("name", COLUMNS)
@pytest.mark.parametrize("descending", [False, True])
def test_every_column_sorts_with_its_blanks_last(library, name, descending):
    listing, column = HandoutListing(library.handouts(), None), COLUMNS[name]
    rows = column.sort(listing, listing.handouts, descending)
    blanks = [not column.text(listing, handout) for handout in rows]
    assert len(rows) == 5
    assert blanks == sorted(blanks)


def test_a_grade_is_rounded_once_as_the_verdict_rounds_it(library):
    handout = named(library)["cut.txt"]
    handout = replace(handout, score=handout.score._replace(formulas={"flesch_kincaid": 6.946}))
    listing = HandoutListing([handout], None)
    assert COLUMNS["grade"].text(listing, handout) == "6.9"
    assert listing.table(["grade"]).rows == [[6.95]]


def test_names_sort_as_people_count(library):
    handout = library.handouts()[0]
    handouts = [replace(handout, source=Source.given(name)) for name in ("step 10", "Step 2", "a")]
    rows = COLUMNS["name"].sort(HandoutListing(handouts, None), handouts, False)
    assert [row.name for row in rows] == ["a", "Step 2", "step 10"]


def test_counts_and_percentages_by_folder(library):
    table = standing_table(library.handouts())
    assert [row[:4] for row in table.rows] == [
        ["heart", 3, 2, Share(0, 2)],
        ["surgery", 2, 2, Share(2, 2)],
        ["All handouts", 5, 4, Share(2, 4)],
    ]
    assert table.header[4:] == ["Patient", "Novice", "Professional"]
    assert sum(share.count for share in table.rows[-1][4:]) == 4
    assert str(table.rows[-1][3]) == "2 (50%)"


def test_means_and_sample_deviations(library):
    handouts = library.handouts()
    grades = [handout.score.formulas["flesch_kincaid"] for handout in handouts if handout.score]
    by_folder, by_level = formula_tables(handouts, ["flesch_kincaid"])
    overall = by_folder.rows[-1][2]
    assert overall.mean == pytest.approx(statistics.mean(grades))
    assert overall.deviation == pytest.approx(statistics.stdev(grades))
    assert sum(row[1] for row in by_level.rows[:-1]) == 4
    alone, _ = formula_tables([named(library)["cut.txt"]], ["flesch_kincaid"])
    assert alone.rows[-1][2].deviation is None


def test_folders_of_one_name_are_told_apart():
    names = folder_names(["/a/heart/old", "/a/skin/old", "/a/skin", "clinic.example"])
    assert sorted(name.replace("\\", "/") for name in names.values()) == [
        "clinic.example",
        "heart/old",
        "skin",
        "skin/old",
    ]


def test_the_change_since_the_last_audit(library, drive):
    assert change_since_last_audit(library, library.handouts()) == "This is the first audit."
    record_audit(library, library.handouts())
    write_handouts(drive, {"heart/warfarin.txt": EASY, "more.txt": HARD})
    refresh(library)
    change = change_since_last_audit(library, library.handouts())
    assert change.startswith("Up 1 since the audit of ")
    assert change.endswith("when 2 of 5 met the target: 1 now meets it, 1 was added.")
    # A second export of the same results must tell the same story.
    record_audit(library, library.handouts())
    assert change_since_last_audit(library, library.handouts()) == change


def test_a_lower_bar_is_not_passed_off_as_progress(library):
    record_audit(library, library.handouts())
    library.await_scoring([handout.id for handout in library.handouts()])
    refresh(library, options=Options(Readers(13)))
    change = change_since_last_audit(library, library.handouts())
    assert change.endswith("The target then was grade 6 by Flesch-Kincaid.")
    assert not rewrites_table(library.handouts(), library.first_scores()).rows


def test_a_rewrite_is_listed_with_its_first_and_latest_grade(library, drive):
    before = named(library)["warfarin.txt"].score.grade
    write_handouts(drive, {"heart/warfarin.txt": EASY})
    refresh(library)
    after = named(library)["warfarin.txt"].score.grade
    (row,) = rewrites_table(library.handouts(), library.first_scores()).rows
    assert row[0] == "warfarin.txt"
    assert f"{before:.1f} → {after:.1f}" in row


def test_the_same_file_read_another_way_is_no_rewrite(library):
    handout = named(library)["cut.txt"]
    assert not rewrites_table(
        [handout], {handout.id: handout.score._replace(text_digest="old")}
    ).rows


def test_a_widely_used_term_costs_more_and_its_forms_are_merged():
    terms = [
        (1, [TermUse("syncope", 1, 1.5, "fainting"), TermUse("biopsies", 1, 1, "")]),
        (2, [TermUse("biopsy", 3, 1, "sample")]),
    ]
    assert costliest_terms(terms, 5, DEFAULT_LANGUAGE) == [
        ("biopsy", {1, 2}, 4, "sample"),
        ("syncope", {1}, 1, "fainting"),
    ]


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("thrombus", "thrombi", 1),
        ("edema", "oedema", 1),
        ("edema", "EDEMA", 1),
        ("MRI", "MRIs", 1),
        ("PSA", "PsA", 2),
    ],
)
def test_terms_as_version_1_stored_them_are_grouped_by_the_term_key(one, other, count):
    terms = [(number, [TermUse(term, 1, 1.0, "")]) for number, term in enumerate((one, other))]
    assert len(costliest_terms(terms, 5, DEFAULT_LANGUAGE)) == count


def test_a_groups_keywords_leave_out_what_everyone_says(library):
    handout = named(library)["cut.txt"]
    lists = [["doctor", "inhaler"], ["doctor", "inhalers"], ["doctor", "rash"], ["doctor"]]
    handouts = [
        replace(handout, id=number, score=handout.score._replace(keywords=keywords))
        for number, keywords in enumerate(lists)
    ]
    assert KeywordContrast(handouts, DEFAULT_LANGUAGE).of(handouts[:2]) == [("inhaler", 2, 0)]


def test_a_subfolder_is_named_under_its_department():
    names = folder_names(["/s/drive", "/s/drive/heart", "/s/drive/heart/old", "/s/drive/skin"])
    in_order = sorted(name.replace("\\", "/") for name in names.values())
    assert in_order == ["drive", "heart", "heart/old", "skin"]


def test_a_term_keeps_only_the_capitals_that_belong_to_it():
    text = "Erythema is common. We will test your blood for SARS-CoV-2 at the next visit."
    terms = Scorer(Options())(ScanTask("", read_plain(text))).terms
    assert {use.term for use in terms} == {"erythema", "SARS-CoV-2"}
