import json
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from healthread.analysis.checklists.items import CDC, PEMAT, Answer
from healthread.library import reviews
from healthread.library.reviews import (
    Response,
    Review,
    carry_review,
    change_review,
    load_review,
    read_review,
    review_path,
    reviews_folder,
    source_of_unsaved,
    text_version,
)
from healthread.rewriting.meaning.guard import meaning_changes
from healthread.storage.errors import HealthreadError
from healthread.text.blocks import Block, BlockKind

SAMPLE = Path(__file__).parent / "samples" / "review-1.json"


def answer(source, number, given=Answer.YES, version="v1"):
    return change_review(source, lambda old: old.answered(PEMAT, number, given, version))


def test_the_frozen_sample_opens():
    review = read_review(SAMPLE)
    assert (review.reviewer, review.date) == ("Ward 4", "2026-03-02")
    assert review.answers(PEMAT) == {1: Answer.YES, 3: Answer.NO, 16: Answer.NOT_APPLICABLE}
    assert review.response(CDC, 1) == Response(None, "Ask the author", "")
    assert review.outdated(PEMAT, text_version([Block("Take 6 mg.")])) == []
    (change,) = meaning_changes([Block("Take 5 mg.")], [Block("Take 6 mg.")])
    assert review.is_confirmed(change)


def test_reading_creates_nothing():
    assert load_review("leaflet.pdf") == Review()
    assert not reviews_folder().exists()


def test_a_change_is_on_disk_at_once_under_any_spelling_of_the_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer("leaflet.pdf", 3)
    change_review("leaflet.pdf", lambda old: replace(old.noted(PEMAT, 3, "é <b>"), reviewer="A"))
    review = load_review(str(tmp_path / "leaflet.pdf"))
    assert review.response(PEMAT, 3) == Response(Answer.YES, "é <b>", "v1")
    assert (review.reviewer, review.date) == ("A", date.today().isoformat())
    assert review.started == [PEMAT]
    assert load_review("other.pdf") == Review()


def test_only_answers_given_for_other_words_are_flagged():
    answer("a.md", 1)
    review = answer("a.md", 2, version="v2")
    assert review.outdated(PEMAT, "v2") == [1]
    assert review.rechecked(PEMAT, "v2").outdated(PEMAT, "v2") == []


def test_the_version_follows_the_words_and_not_the_file_type():
    marked_up = [Block("Rest", BlockKind.HEADING, 1), Block("Take  5 mg.")]
    assert text_version(marked_up) == text_version([Block("Rest"), Block("Take 5 mg.")])
    assert text_version(marked_up) != text_version([Block("Rest"), Block("Take 50 mg.")])


def test_a_rewrite_takes_the_review_along_and_the_original_keeps_it():
    answer("old.pdf", 1)
    answer("new.docx", 1, Answer.NO)
    answer("new.docx", 2, Answer.NO)
    carry_review("old.pdf", "new.docx")
    assert load_review("new.docx").answers(PEMAT) == {1: Answer.YES, 2: Answer.NO}
    assert load_review("old.pdf").answers(PEMAT) == {1: Answer.YES}


def test_the_review_of_an_unsaved_text_moves_to_its_first_file():
    unsaved = source_of_unsaved([Block("Rest.")])
    answer(unsaved, 1)
    carry_review(unsaved, "new.md")
    assert list(reviews_folder().iterdir()) == [review_path("new.md")]


@pytest.mark.parametrize(
    "damage",
    [{"responses": 3}, {"responses": [{}]}, {"date": "soon"}, {"confirmed": 1}, {"version": 2}],
)
def test_a_damaged_or_newer_file_is_never_written_over(damage):
    reviews_folder().mkdir()
    content = json.dumps(json.loads(SAMPLE.read_bytes()) | damage)
    review_path("a.md").write_text(content)
    with pytest.raises(HealthreadError, match=r"damaged|newer"):
        answer("a.md", 1)
    assert review_path("a.md").read_text() == content


def test_a_lock_left_by_a_killed_program_does_not_stop_saving(monkeypatch):
    monkeypatch.setattr(reviews, "_LOCK_SECONDS", 0.01)
    reviews_folder().mkdir()
    review_path("a.md").with_suffix(".lock").touch()
    answer("a.md", 1)
    assert list(reviews_folder().iterdir()) == [review_path("a.md")]


WRITER = """
import sys
from healthread.analysis.checklists.items import CHECKLISTS, Answer
from healthread.library import reviews
reviews._LOCK_SECONDS = 30
checklist = CHECKLISTS[sys.argv[1]]
print("ready", flush=True)
input()
for item in checklist.items:
    reviews.change_review("a.md", lambda old: old.answered(checklist, item.number, Answer.YES, ""))
print("done", flush=True)
input()
"""


def test_two_programs_that_are_killed_lose_no_answer():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([sys.executable, "-c", WRITER, "pemat"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", WRITER, "cdc"], **pipes) as other,
    ):
        assert [each.stdout.readline() for each in (one, other)] == ["ready\n"] * 2
        for each in (one, other):
            print(file=each.stdin, flush=True)
        for each in (one, other):
            assert each.stdout.readline() == "done\n"
            each.kill()
    assert len(load_review("a.md").responses) == len(PEMAT.items) + len(CDC.items)
