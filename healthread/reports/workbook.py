"""Tables as an Excel workbook that can be read as soon as it is opened."""

import io
import math
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from healthread.documents.word.elements import NOT_XML
from healthread.storage import atomic
from healthread.storage.tables import Value

_CELL_LIMIT = 32_767
_WIDEST_COLUMN, _SCREEN_WIDTH = 70, 200  # In letters.
_FILTER_ARROW = 3
_LINE_HEIGHT = 15
_FIGURE = Alignment(vertical="top")
_WORDS = Alignment(horizontal="left", vertical="top", indent=1)
_WRAPPED = Alignment(horizontal="left", vertical="top", indent=1, wrap_text=True)


def write_xlsx(path: Path, sheets: Mapping[str, Iterable[Sequence[Value]]]) -> None:
    """Each sheet's first row is its header. Text never becomes a formula."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", name)[:31])
        _fill(sheet, [list(map(_storable, row)) for row in rows])
    buffer = io.BytesIO()
    book.save(buffer)
    atomic.write_bytes(path, buffer.getvalue())


def _storable(value: Value) -> Value:
    if isinstance(value, str):
        return NOT_XML.sub("", value)[:_CELL_LIMIT]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _fill(sheet: Worksheet, rows: Sequence[Sequence[Value]]) -> None:
    widths = [
        min(max(len(str(value)) for value in each), _WIDEST_COLUMN)
        for each in zip(*rows, strict=True)
    ]
    # In a wider sheet, text out of sight would make every row tall.
    wraps = sum(widths) <= _SCREEN_WIDTH
    for number, row in enumerate(rows, 1):
        lines = 1
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, value)
            if not isinstance(value, str):
                cell.alignment = _FIGURE
                continue
            cell.data_type = "s"
            wrapped = wraps and len(value) > _WIDEST_COLUMN
            cell.alignment = _WRAPPED if wrapped else _WORDS
            if wrapped:
                lines = max(lines, len(textwrap.wrap(value, _WIDEST_COLUMN)))
        if lines > 1:  # Not every spreadsheet program works this out on opening.
            sheet.row_dimensions[number].height = lines * _LINE_HEIGHT
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width + 2 + _FILTER_ARROW
        title = sheet.cell(1, column)
        title.font = Font("Calibri", 11, bold=True, color="12345A")
        title.fill = PatternFill("solid", "E8EEF6")
        if rows[1:] and isinstance(rows[1][column - 1], int | float):
            title.alignment = Alignment(horizontal="right", vertical="top", indent=2)
    sheet.freeze_panes = "A2" if wraps else "B2"
    sheet.auto_filter.ref = sheet.dimensions
