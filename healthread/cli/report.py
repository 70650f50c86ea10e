"""`healthread report`: one document's report, as PDF, HTML or Word."""

import argparse
from functools import partial
from pathlib import Path

from healthread.analysis.analyzer import analyze_document
from healthread.analysis.findings import FindingKind
from healthread.cli.arguments import add_output_argument, add_scoring_arguments, scoring_options
from healthread.cli.inputs import STANDARD_INPUT, read_inputs
from healthread.cli.terminal import printable, warn
from healthread.documents.document import Document, FileType
from healthread.documents.reading import load_bytes
from healthread.documents.source import Source
from healthread.library.reviews import Review, load_review
from healthread.reports.document.report_content import DocumentReport, EarlierVersion
from healthread.reports.document.report_file import REPORT_FORMATS, refuse_to_overwrite, save_report
from healthread.storage.errors import HealthreadError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_source = partial(add, type=Source.given, metavar="FILE")
    add_source("file", help="a file, a web address, or - for standard input")
    add_source("--before", help="an earlier version, to compare it with")
    add_output_argument(parser, REPORT_FORMATS)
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


def _read_one(source: Source) -> Document:
    inputs = read_inputs([str(source)])
    first = next(inputs)
    if first.document is not None and next(inputs, None) is not None:
        raise HealthreadError(
            f"{source} holds several documents, and a report is about one. "
            "Name one file, or use healthread audit for them all."
        )
    if first.document is None:
        raise HealthreadError(first.error)
    return first.document


def _name(source: Source) -> str:
    if str(source) == "-":
        return STANDARD_INPUT
    return str(source) if source.is_web else source.name


def _review(source: Source) -> Review:
    try:
        return load_review(source)
    except HealthreadError as error:
        warn(f"The checklist answers are left out. {error}")
        return Review()


def _word_file(source: Source, document: Document) -> bytes | None:
    path = source.path if document.file_type is FileType.DOCX else None
    return load_bytes(path) if path and path.is_file() else None


def _kinds(text: str) -> tuple[FindingKind, ...]:
    if text in ("all", "none"):
        return tuple(FindingKind) if text == "all" else ()
    try:
        return tuple(FindingKind(name.strip()) for name in text.split(","))
    except ValueError:
        kinds = ", ".join(FindingKind)
        raise argparse.ArgumentTypeError(f"give all, none, or some of: {kinds}") from None
