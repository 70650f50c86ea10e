"""What was typed or chosen in a PDF's form fields. It is often the patient's own dose."""

import ctypes
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from healthread.documents import limits
from healthread.documents.pdf.extraction import Frame
from healthread.documents.pdf.page_parts import Box, DrawnWord

_WORDED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_BLANK = re.compile(r"_{2,}|\.{4,}|…{2,}")
_USUAL_SIZE = 11.0
_LETTER_WIDTH, _LINE_PITCH = 0.5, 1.2


class FieldValue(NamedTuple):
    """What was typed or chosen in one form field, and where the field is."""

    text: str
    box: Box


def read_field_values(page: pdfium.PdfPage, frame: Frame) -> list[FieldValue]:
    answers = []
    for index in range(raw.FPDFPage_GetAnnotCount(page) if page.formenv else 0):
        field, rect = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        if (text := _shown_text(page.formenv, field)) and raw.FPDFAnnot_GetRect(field, rect):
            answers.append(
                FieldValue(text, frame.box(rect.left, rect.bottom, rect.right, rect.top))
            )
        raw.FPDFPage_CloseAnnot(field)
    return answers


def insert_field_values(words: list[DrawnWord], answers: list[FieldValue]) -> None:
    """Put each answer among the page's words, in the blank or the gap that it covers."""
    limits.check_elements(len(answers) * len(words) // 10)  # Each answer looks at every word.
    size = median(word.size for word in words) if words else _USUAL_SIZE
    # From the right, so that filling one blank of a word does not shift those before it.
    for text, box in sorted(answers, key=lambda answer: -answer.box.left):
        one_line = box.height < 2.5 * size
        level = [
            (place, word)
            for place, word in enumerate(words)
            if one_line and box.top < word.baseline - 0.2 * word.size < box.bottom
        ]
        line = " ".join(text.split())
        if any(_fill_blank(word, line, box) for _, word in level):
            continue
        before = [each for each in level if each[1].left < box.left]
        if before:
            place, label = max(before, key=lambda each: each[1].left)
            left = max(box.left, label.right)
            answer = replace(label, text=line, left=left, right=box.right, bold=False, spaced=True)
            words.insert(place + 1, answer)
        else:
            baseline = level[0][1].baseline if level else box.top + size
            order = max((word.order for word in words if word.baseline <= baseline), default=0)
            words += _lines(text, box, baseline, size, order)


def _fill_blank(word: DrawnWord, text: str, box: Box) -> bool:
    step = (word.right - word.left) / len(word.text)

    def overlap(blank: re.Match[str]) -> float:
        left, right = (word.left + step * offset for offset in blank.span())
        return min(right, box.right) - max(left, box.left)

    blank = max(_BLANK.finditer(word.text), key=overlap, default=None)
    if blank is None or overlap(blank) < word.size / 2:
        return False
    before, after = word.text[: blank.start()], word.text[blank.end() :]
    before += " " * (before[-1:].isalpha() or before.endswith(":"))
    word.text = before + text + " " * after[:1].isalpha() + after
    return True


def _lines(text: str, box: Box, baseline: float, size: float, order: int) -> Iterator[DrawnWord]:
    letters = max(int(box.width / (size * _LETTER_WIDTH)), 20)
    wrap = partial(textwrap.wrap, width=letters, break_long_words=False, break_on_hyphens=False)
    lines = [line for paragraph in text.splitlines() for line in wrap(paragraph)]
    # Text that overflows its field must not mix with what is printed below.
    size = min(size, max(box.height / (len(lines) * _LINE_PITCH), 1)) if lines[1:] else size
    for number, line in enumerate(lines):
        width = min(len(line) * size * _LETTER_WIDTH, box.width) if lines[1:] else box.width
        down = baseline + number * size * _LINE_PITCH
        yield DrawnWord(line, box.left, box.left + width, down, size, False, True, order)


def _shown_text(form: Any, field: Any) -> str:
    if (
        raw.FPDFAnnot_GetFormFieldType(form, field) not in _WORDED
        or raw.FPDFAnnot_GetFlags(field) & _UNSEEN
        or raw.FPDFAnnot_GetFormFieldFlags(form, field) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    ):
        return ""
    chosen = (
        _string(partial(raw.FPDFAnnot_GetOptionLabel, form, field, option))
        for option in range(raw.FPDFAnnot_GetOptionCount(form, field))
        if raw.FPDFAnnot_IsOptionSelected(form, field, option)
    )
    return ", ".join(chosen) or _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, field))


def _string(fill: Callable[[Any, int], int]) -> str:
    """PDFium gives the size when asked with no buffer, and then the text in UTF-16."""
    buffer = ctypes.create_string_buffer(fill(None, 0))
    fill(ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").replace("\0", "").strip()
