"""The public API. It loads the engine on first use, so that importing healthread costs nothing."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from healthread.storage.errors import HealthreadError

if TYPE_CHECKING:
    from healthread.documents.document import Document

__all__ = ["HealthreadError", "Result", "analyze", "analyze_file"]

_PathLike = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Result:
    """The fields of `healthread score --json`, with the same names and plain values."""

    text: str
    counts: dict[str, int]
    formulas: dict[str, float | None]
    level: dict[str, Any] | None
    topics: list[str] | None = None
    difficulty: float | None
    terms_per_100: float
    verdict: dict[str, Any]
    keywords: list[dict[str, Any]]
    findings: list[dict[str, Any]]
    warnings: list[dict[str, str]]

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that the command prints, less its `id`."""
        return {k: v for k, v in vars(self).items() if k != "topics" or v is not None}


def analyze(
    text: str,
    *,
    count: str = "prose",
    target_grade: float = 6,
    formula: str = "flesch_kincaid",
    model: _PathLike | None = None,
) -> Result:
    """Analyse plain text. The options are those of `healthread score`.

    Raises HealthreadError, with a message fit to show to a user, for input that cannot be used.
    """
    from healthread.documents.plain_text import read_plain

    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}; see analyze_file")
    return _result(read_plain(text), count, target_grade, formula, model)


def analyze_file(
    path: _PathLike,
    *,
    count: str = "prose",
    target_grade: float = 6,
    formula: str = "flesch_kincaid",
    model: _PathLike | None = None,
) -> Result:
    """Analyse a text, Markdown, HTML, MHTML, PDF, DOCX or RTF file, as `analyze` does a text."""
    from healthread.documents.reading import read_file

    return _result(read_file(Path(path)), count, target_grade, formula, model)


def _result(
    document: "Document", count: str, grade: float, formula: str, model: _PathLike | None
) -> Result:
    from healthread.analysis.analyzer import analyze_document
    from healthread.analysis.options import Options, Readers

    options = Options(Readers(grade, formula), count, None if model is None else Path(model))
    return Result(**analyze_document(document, options).to_dict())
