from healthread.analysis.analyzer import analyze_document
from healthread.documents.plain_text import read_plain
from healthread.documents.reading import read_bytes
from healthread.rewriting.comparison import compare


def compared(before, after):
    return compare(*(analyze_document(read_plain(text)) for text in (before, after)))


def marked(blocks):
    return [text for block in blocks for text, changed in block.pieces() if changed]


def test_a_rewrite_shows_its_meaning_words_terms_and_scores():
    found = compared(
        "Rest at home today.\n\nMonitor for erythema for 10 days.",
        "Rest at home today.\n\nLook for a rash or edema for 14 days.",
    )
    assert [each.message for each in found.meaning] == ["“10 days” became “14 days”."]
    assert [row.status for row in found.rows] == ["same", "changed"]
    assert marked(found.rows[1].before) == ["Monitor", "erythema", "10"]
    assert marked(found.rows[1].after) == ["Look", "a rash or edema", "14"]
    assert (found.terms_removed, found.terms_added) == (("erythema",), ("edema",))
    scores = {score.title: score for score in found.scores}
    assert scores["Words"][1:5] == ("10", "13", "+3", "")
    judged = [score.judgement for title, score in scores.items() if title.startswith("Flesch")]
    assert judged == ["easier", "easier"]


def test_every_block_appears_once_and_in_order():
    before = ["Wash your hands.", "Dry the cut well.", "Bring a friend.", "Rest at home."]
    after = ["Rest at home.", "Wash your hands.", "Dry the cut.", "Parking is free."]
    rows = compared("\n\n".join(before), "\n\n".join(after)).rows
    assert [each.block.text for row in rows for each in row.before] == before
    assert [each.block.text for row in rows for each in row.after] == after
    assert [row.status for row in rows].count("moved") == 2


def test_an_empty_version_has_no_change_of_score():
    found = compared("", "Take 5 mg each day with food.")
    assert [row.status for row in found.rows] == ["added"]
    assert {s.change for s in found.scores if s.title.startswith("Flesch")} == {""}


def table(*rows):
    lines = ["Day|Exercise|Times", "-|-|-", *rows]
    return analyze_document(read_bytes("".join(f"|{line}|\n" for line in lines).encode(), "a.md"))


def test_a_new_table_row_is_not_mixed_with_an_edited_one():
    before = table("1 to 3|Ankle pumps|10", "4 to 7|Knee flexion|15")
    after = table("1 to 3|Ankle pumps|10", "4 to 7|Knee bends|15", "8 to 14|Short walks|3")
    statuses = [row.status for row in compare(before, after).rows]
    assert statuses[-5:] == ["changed", "same", "added", "added", "added"]


def test_amounts_that_trade_rows_are_reported():
    before = table("1 to 3|Ankle pumps|10", "4 to 7|Knee bends|15")
    after = table("1 to 3|Ankle pumps|15", "4 to 7|Knee bends|10")
    messages = [each.message for each in compare(before, after).meaning]
    assert messages == ["“10” became “15”.", "“15” became “10”."]
