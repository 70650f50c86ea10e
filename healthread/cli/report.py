"""healthread report: one document's report, as PDF, HTML or Word."""

import argparse
import sys
from pathlib import Path

from healthread.analysis.analyzer import analyze_document
from healthread.analysis.findings import FindingKind
from healthread.cli.arguments import add_scoring_arguments, printable, scoring_options
from healthread.cli.inputs import read_inputs
from healthread.documents.document import Document, FileType
from healthread.documents.reading import is_web_address, load_bytes
from healthread.library.reviews import Review, load_review
from healthread.reports.document.report_content import DocumentReport, EarlierVersion
from healthread.reports.saving import REPORT_FORMATS, refuse_to_overwrite, save_report
from healthread.storage.errors import HealthreadError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a file, a web address, or - for standard input")
    add("--before", metavar="FILE", help="an earlier version, to compare it with")
    formats = ", ".join(REPORT_FORMATS)
    add("-o", "--output", type=_output, required=True, metavar="FILE", help=f"one of {formats}")
    add(
        "--comments",
        type=_kinds,
        default=tuple(FindingKind),
        metavar="KINDS",
        help="the findings that become comments in a .docx: all (the default), none, "
        f"or some of {','.join(FindingKind)}",
    )
    add_scoring_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    output: Path = arguments.output
    source, earlier = arguments.file, arguments.before
    refuse_to_overwrite(output, (source, earlier))
    options = scoring_options(arguments)
    analysis = analyze_document(_read_one(source), options)
    before = None
    if earlier is not None:
        before = EarlierVersion(_name(earlier), analyze_document(_read_one(earlier), options))
    report = DocumentReport(_name(source), analysis, before, _review(source))
    original = (before.analysis if before else analysis).document
    save_report(output, report, _word_file(earlier or source, original), arguments.comments)
    for line in (f"{analysis.verdict.headline}.", *report.cautions, f"Saved {output}."):
        print(printable(line))
    return 0


def _read_one(source: str) -> Document:
    inputs = read_inputs([source])
    first = next(inputs)
    if first.document is not None and next(inputs, None) is not None:
        raise HealthreadError(
            f"{source} holds several documents, and a report is about one. "
            "Name one file, or use healthread audit for them all."
        )
    if first.document is None:
        raise HealthreadError(first.error)
    return first.document


def _name(source: str) -> str:
    if source == "-":
        return "Standard input"
    return source if is_web_address(source) else Path(source).name


def _review(source: str) -> Review:
    try:
        return load_review(source)
    except HealthreadError as error:
        print(
            printable(f"healthread: The checklist answers are left out. {error}"), file=sys.stderr
        )
        return Review()


def _word_file(source: str, document: Document) -> bytes | None:
    is_word_file = document.file_type is FileType.DOCX and Path(source).is_file()
    return load_bytes(Path(source)) if is_word_file else None


def _output(text: str) -> Path:
    if Path(text).suffix.lower() not in REPORT_FORMATS:
        raise argparse.ArgumentTypeError(f"the name must end in one of {', '.join(REPORT_FORMATS)}")
    return Path(text)


def _kinds(text: str) -> tuple[FindingKind, ...]:
    if text in ("all", "none"):
        return tuple(FindingKind) if text == "all" else ()
    try:
        return tuple(FindingKind(name.strip()) for name in text.split(","))
    except ValueError:
        kinds = ", ".join(FindingKind)
        raise argparse.ArgumentTypeError(f"give all, none, or some of: {kinds}") from None
