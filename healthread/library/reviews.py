"""A document's review: checklist answers and notes, who gave them, and when.

Each review is one small file in the data folder, so originals are never touched.
"""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from healthread.analysis.checklists.items import CHECKLISTS, Answer, Checklist
from healthread.analysis.checklists.scoring import PartScore, score_checklist
from healthread.rewriting.meaning import confirmations
from healthread.rewriting.meaning.changes import MeaningChange
from healthread.storage.errors import cannot_read
from healthread.storage.formats import Format
from healthread.storage.paths import data_dir
from healthread.text.blocks import Block
from healthread.text.words import digest

REVIEW_FORMAT = Format("healthread-review", 1, "review")
_NO_FILE = "text:"
_LOCK_SECONDS = 1.0


class Response(NamedTuple):
    """`version` is that of the text which the answer was given for."""

    answer: Answer | None = None
    note: str = ""
    version: str = ""


@dataclass(frozen=True)
class Review:
    """`responses` are by checklist name and item number. `date` is the ISO day of the last answer.

    `confirmed` holds the changes of meaning that the author has confirmed.
    """

    responses: Mapping[tuple[str, int], Response] = field(default_factory=dict)
    reviewer: str = ""
    date: str = ""
    confirmed: frozenset[str] = frozenset()

    def response(self, checklist: Checklist, number: int) -> Response:
        return self.responses.get((checklist.name, number), Response())

    def answers(self, checklist: Checklist) -> dict[int, Answer]:
        given = ((item.number, self.response(checklist, item.number)) for item in checklist.items)
        return {number: response.answer for number, response in given if response.answer}

    def scores(self, checklist: Checklist) -> tuple[PartScore, ...]:
        return score_checklist(checklist, self.answers(checklist))

    def outdated(self, checklist: Checklist, version: str) -> list[int]:
        """The items that were answered for another version of the text."""
        answered = self.answers(checklist)
        return [each for each in answered if self.response(checklist, each).version != version]

    @property
    def started(self) -> list[Checklist]:
        """The checklists that have an answer or a note."""
        names = {name for (name, _), each in self.responses.items() if each.answer or each.note}
        return [checklist for name, checklist in CHECKLISTS.items() if name in names]

    def is_confirmed(self, change: MeaningChange) -> bool:
        return confirmations.is_confirmed(change, self.confirmed)

    def answered(
        self, checklist: Checklist, number: int, answer: Answer | None, version: str
    ) -> "Review":
        response = self.response(checklist, number)._replace(answer=answer, version=version)
        return replace(self._with(checklist, number, response), date=date.today().isoformat())

    def noted(self, checklist: Checklist, number: int, note: str) -> "Review":
        return self._with(checklist, number, self.response(checklist, number)._replace(note=note))

    def rechecked(self, checklist: Checklist, version: str) -> "Review":
        """The reviewer says that every answer holds for this version too."""
        review = self
        for number, answer in self.answers(checklist).items():
            review = review.answered(checklist, number, answer, version)
        return review

    def with_confirmation(self, change: MeaningChange, *, confirmed: bool) -> "Review":
        stored = confirmations.with_confirmation(change, self.confirmed, confirmed=confirmed)
        return replace(self, confirmed=stored)

    def _with(self, checklist: Checklist, number: int, response: Response) -> "Review":
        return replace(self, responses={**self.responses, (checklist.name, number): response})


def text_version(blocks: Sequence[Block]) -> str:
    """The same for the same words, whatever file type they were saved as."""
    return digest(" ".join(block.text for block in blocks).split())


def source_of_unsaved(blocks: Sequence[Block]) -> str:
    """What to keep a review under when its text, which began as `blocks`, has no file yet."""
    return _NO_FILE + text_version(blocks)


def reviews_folder() -> Path:
    return data_dir() / "reviews"


def review_path(source: str) -> Path:
    """`source` is a path, a web address, or what `source_of_unsaved` gives."""
    if not source.lower().startswith(("http://", "https://", _NO_FILE)):
        source = os.path.normcase(os.path.realpath(source))
    return reviews_folder() / f"{digest([source])}.json"


def load_review(source: str) -> Review:
    """Empty if there is none. Raises HealthreadError if its file cannot be read."""
    path = review_path(source)
    try:
        return read_review(path) if path.exists() else Review()
    except OSError as error:
        raise cannot_read(path, error) from error


def change_review(source: str, change: Callable[[Review], Review]) -> Review:
    """Make a change to the saved review, which a second window may have added to, and save it."""
    path = review_path(source)
    with _only_writer(path):
        review = change(load_review(source))
        REVIEW_FORMAT.save_json(path, {"source": source, **_to_json(review)})
    return review


def carry_review(source: str, target: str) -> None:
    """Give a rewrite that was saved as `target` the review of its original.

    Answers that `target` already had are kept where the original has none.
    """
    review = load_review(source)
    if review == Review() or review_path(source) == review_path(target):
        return
    change_review(
        target,
        lambda old: Review(
            {**old.responses, **review.responses},
            review.reviewer or old.reviewer,
            review.date or old.date,
            review.confirmed | old.confirmed,
        ),
    )
    if source.startswith(_NO_FILE):
        delete_review(source)


def delete_review(source: str) -> None:
    with suppress(OSError):
        review_path(source).unlink()


def read_review(path: Path) -> Review:
    content = REVIEW_FORMAT.load_json(path)
    try:
        responses = {
            (str(each["checklist"]), int(each["item"])): Response(
                Answer(each["answer"]) if each["answer"] else None,
                str(each["note"]),
                str(each["text_version"]),
            )
            for each in content["responses"]
        }
        day = date.fromisoformat(content["date"]).isoformat() if content["date"] else ""
        confirmed = frozenset(map(str, content["confirmed"]))
        return Review(responses, str(content["reviewer"]), day, confirmed)
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        raise REVIEW_FORMAT.damaged(path) from error


def _to_json(review: Review) -> dict[str, Any]:
    responses = [
        {"checklist": name, "item": number, "answer": answer, "note": note, "text_version": version}
        for (name, number), (answer, note, version) in sorted(review.responses.items())
    ]
    return {
        "reviewer": review.reviewer,
        "date": review.date,
        "responses": responses,
        "confirmed": sorted(review.confirmed),
    }


@contextmanager
def _only_writer(path: Path) -> Iterator[None]:
    """A save takes milliseconds, so a lock that outlasts the wait was left by a killed program."""
    lock = path.with_suffix(".lock")
    deadline = time.monotonic() + _LOCK_SECONDS
    with suppress(OSError):  # Saving will say what is wrong with the folder.
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        while not _take(lock) and time.monotonic() < deadline:
            time.sleep(0.002)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()


def _take(lock: Path) -> bool:
    try:
        lock.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
