"""A handout and its rewrite, and ways to read a report back."""

import lxml.html
import pypdfium2 as pdfium

from healthread.analysis.analyzer import analyze_document
from healthread.documents.markdown.reader import read_markdown
from healthread.reports.document.report_content import DocumentReport, EarlierVersion
from healthread.reports.document.report_page import report_page

OLD = """# After your operation

You may ambulate as tolerated. Watch the incision for erythema, and tell your nurse about any fever.

- Take 5 mg of warfarin QD before meals.
- Call your doctor if the erythema spreads.

| Drug | Dose |
|-|-|
| Senna | One tablet |
"""
NEW = OLD.replace("ambulate", "walk").replace("5 mg", "50 mg")


def report_of(text, before=None, options=None, **fields):
    def analysed(source):
        document = read_markdown(source) if isinstance(source, str) else source
        return analyze_document(document, options)

    earlier = None if before is None else EarlierVersion("old.md", analysed(before))
    return DocumentReport(fields.pop("name", "new.md"), analysed(text), earlier, **fields)


def page_of(report):
    return lxml.html.fromstring(f"<div>{report_page(report)}</div>")


def table_rows(page):
    return [[cell.text_content().strip() for cell in row] for row in page.iter("tr")]


def pdf_pages(data):
    with pdfium.PdfDocument(data) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]
