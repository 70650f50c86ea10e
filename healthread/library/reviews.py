"""A document's review: checklist answers and notes, who gave them, and when.

Each review is one small file in the data folder, so originals are never touched.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from healthread.analysis.checklists.items import (
    CHECKLISTS,
    Answer,
    Checklist,
    PartScore,
    score_checklist,
)
from healthread.documents.source import Source
from healthread.rewriting.meaning import confirmations
from healthread.rewriting.meaning.meaning_change import MeaningChange
from healthread.storage.formats import Format
from healthread.storage.json_store import JsonStore
from healthread.storage.paths import data_dir
from healthread.text.blocks import Block
from healthread.text.words import digest

REVIEW_FORMAT = Format("healthread-review", 1, "review")


class Response(NamedTuple):
    """The answer and note for one item. `version` is that of the text which was judged."""

    answer: Answer | None = None
    note: str = ""
    version: str = ""


@dataclass(frozen=True)
class Review:
    """All that a person has recorded about one document.

    `responses` are by checklist name and item number. `date` is the ISO day of the last answer.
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

    def merged_into(self, other: "Review") -> "Review":
        """The answers of `other` are kept where this review has none."""
        return Review(
            {**other.responses, **self.responses},
            self.reviewer or other.reviewer,
            self.date or other.date,
            self.confirmed | other.confirmed,
        )

    def _with(self, checklist: Checklist, number: int, response: Response) -> "Review":
        return replace(self, responses={**self.responses, (checklist.name, number): response})


def text_version(blocks: Sequence[Block]) -> str:
    """The same for the same words, whatever file type they were saved as."""
    return digest(" ".join(block.text for block in blocks).split())


def reviews_folder() -> Path:
    return data_dir() / "reviews"


def review_path(source: Source) -> Path:
    """One file for each document, however its path is spelled."""
    name = os.path.normcase(source.canonical().location) if source.path else source.location
    return reviews_folder() / f"{digest([name])}.json"


def review_store(source: Source) -> JsonStore[Review]:
    """The file also names its document, for a person who looks into the folder."""
    return JsonStore(REVIEW_FORMAT, _from_json, partial(_to_json, source), Review)


def load_review(source: Source) -> Review:
    """Empty if there is none. Raises HealthreadError if its file cannot be read."""
    return review_store(source).load(review_path(source))


def change_review(source: Source, change: Callable[[Review], Review]) -> Review:
    """Make a change to the saved review, which a second window may have added to, and save it."""
    return review_store(source).change(review_path(source), change)


def carry_review(source: Source, target: Source) -> None:
    """Give a document that was moved to `target` the review that it had."""
    review = load_review(source)
    if review != Review() and review_path(source) != review_path(target):
        change_review(target, review.merged_into)


def delete_review(source: Source) -> None:
    with suppress(OSError):
        review_path(source).unlink()


def _from_json(content: dict[str, Any]) -> Review:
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


def _to_json(source: Source, review: Review) -> dict[str, Any]:
    responses = [
        {"checklist": name, "item": number, "answer": answer, "note": note, "text_version": version}
        for (name, number), (answer, note, version) in sorted(review.responses.items())
    ]
    return {
        "source": str(source),
        "reviewer": review.reviewer,
        "date": review.date,
        "responses": responses,
        "confirmed": sorted(review.confirmed),
    }
