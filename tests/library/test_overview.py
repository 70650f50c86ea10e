import statistics
from dataclasses import replace

import pytest

from healthread.analysis.options import Options, Readers
from healthread.documents.plain_text import read_plain
from healthread.library.audits import change_since_last_audit, record_audit, rewrites_sheet
from healthread.library.listing import COLUMNS, Listing
from healthread.library.overview import formula_sheets, standing_sheet
from healthread.library.records import TermUse
from healthread.library.scoring import Scorer, Task
from healthread.library.sheets import Share
from healthread.library.wording import folder_names
from healthread.library.wordlists import KeywordContrast, costliest_terms
from tests.library.handouts import EASY, HARD, named, refresh, write_handouts


def test_the_headline_and_the_order_of_fixing(library):
    listing = Listing(library.entries(), None)
    assert listing.headline == "2 of 5 meet the target, 1 could not be scored"
    ranks = [(entry.name, listing.ranks.get(entry.id)) for entry in listing.entries]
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
    listing, column = Listing(library.entries(), None), COLUMNS[name]
    rows = column.sort(listing, listing.entries, descending)
    blanks = [not column.text(listing, entry) for entry in rows]
    assert len(rows) == 5
    assert blanks == sorted(blanks)


def test_a_grade_is_rounded_once_as_the_verdict_rounds_it(library):
    entry = named(library)["cut.txt"]
    entry = replace(entry, score=entry.score._replace(formulas={"flesch_kincaid": 6.946}))
    listing = Listing([entry], None)
    assert COLUMNS["grade"].text(listing, entry) == "6.9"
    assert listing.sheet(["grade"]).rows == [[6.95]]


def test_names_sort_as_people_count(library):
    entry = library.entries()[0]
    entries = [replace(entry, source=name) for name in ("step 10", "Step 2", "a")]
    rows = COLUMNS["name"].sort(Listing(entries, None), entries, False)
    assert [row.name for row in rows] == ["a", "Step 2", "step 10"]


def test_counts_and_percentages_by_folder(library):
    sheet = standing_sheet(library.entries())
    assert [row[:4] for row in sheet.rows] == [
        ["heart", 3, 2, Share(0, 2)],
        ["surgery", 2, 2, Share(2, 2)],
        ["All handouts", 5, 4, Share(2, 4)],
    ]
    assert sheet.header[4:] == ["Patient", "Novice", "Professional"]
    assert sum(share.count for share in sheet.rows[-1][4:]) == 4
    assert str(sheet.rows[-1][3]) == "2 (50%)"


def test_means_and_sample_deviations(library):
    entries = library.entries()
    grades = [entry.score.formulas["flesch_kincaid"] for entry in entries if entry.score]
    by_folder, by_level = formula_sheets(entries, ["flesch_kincaid"])
    overall = by_folder.rows[-1][2]
    assert overall.mean == pytest.approx(statistics.mean(grades))
    assert overall.deviation == pytest.approx(statistics.stdev(grades))
    assert sum(row[1] for row in by_level.rows[:-1]) == 4
    alone, _ = formula_sheets([named(library)["cut.txt"]], ["flesch_kincaid"])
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
    assert change_since_last_audit(library, library.entries()) == "This is the first audit."
    record_audit(library, library.entries())
    write_handouts(drive, {"heart/warfarin.txt": EASY, "more.txt": HARD})
    refresh(library)
    change = change_since_last_audit(library, library.entries())
    assert change.startswith("Up 1 since the audit of ")
    assert change.endswith("when 2 of 5 met the target: 1 now meets it, 1 was added.")
    # A second export of the same results must tell the same story.
    record_audit(library, library.entries())
    assert change_since_last_audit(library, library.entries()) == change


def test_a_lower_bar_is_not_passed_off_as_progress(library):
    record_audit(library, library.entries())
    library.await_scoring([entry.id for entry in library.entries()])
    refresh(library, options=Options(Readers(13)))
    change = change_since_last_audit(library, library.entries())
    assert change.endswith("The target then was grade 6 by Flesch-Kincaid.")
    assert not rewrites_sheet(library.entries(), library.first_scores()).rows


def test_a_rewrite_is_listed_with_its_first_and_latest_grade(library, drive):
    before = named(library)["warfarin.txt"].score.grade
    write_handouts(drive, {"heart/warfarin.txt": EASY})
    refresh(library)
    after = named(library)["warfarin.txt"].score.grade
    (row,) = rewrites_sheet(library.entries(), library.first_scores()).rows
    assert row[0] == "warfarin.txt"
    assert f"{before:.1f} → {after:.1f}" in row


def test_the_same_file_read_another_way_is_no_rewrite(library):
    entry = named(library)["cut.txt"]
    assert not rewrites_sheet([entry], {entry.id: entry.score._replace(text_digest="old")}).rows


def test_a_widely_used_term_costs_more_and_its_forms_are_merged():
    terms = [
        (1, [TermUse("syncope", 1, 1.5, "fainting"), TermUse("biopsies", 1, 1, "")]),
        (2, [TermUse("biopsy", 3, 1, "sample")]),
    ]
    assert costliest_terms(terms, 5) == [
        ("biopsy", {1, 2}, 4, "sample"),
        ("syncope", {1}, 1, "fainting"),
    ]


def test_a_groups_keywords_leave_out_what_everyone_says(library):
    entry = named(library)["cut.txt"]
    lists = [["doctor", "inhaler"], ["doctor", "inhalers"], ["doctor", "rash"], ["doctor"]]
    entries = [
        replace(entry, id=number, score=entry.score._replace(keywords=keywords))
        for number, keywords in enumerate(lists)
    ]
    assert KeywordContrast(entries).of(entries[:2]) == [("inhaler", 2, 0)]


def test_a_subfolder_is_named_under_its_department():
    names = folder_names(["/s/drive", "/s/drive/heart", "/s/drive/heart/old", "/s/drive/skin"])
    in_order = sorted(name.replace("\\", "/") for name in names.values())
    assert in_order == ["drive", "heart", "heart/old", "skin"]


def test_a_term_keeps_only_the_capitals_that_belong_to_it():
    text = "Erythema is common. We will test your blood for SARS-CoV-2 at the next visit."
    terms = Scorer(Options())(Task("", read_plain(text))).terms
    assert {use.term for use in terms} == {"erythema", "SARS-CoV-2"}
