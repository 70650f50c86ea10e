"""Old and new text as rich text. Every word of the user's is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from healthread.gui.theme import colours
from healthread.rewriting.meaning.rows import MarkedBlock, Row
from healthread.text.blocks import BlockKind
from healthread.text.messages import plural


def marked(pieces: Iterable[tuple[str, bool]], *, old: bool) -> str:
    """Changes are bold as well as coloured. A line through them would hide a decimal point."""
    theme = colours()
    ink, fill = (theme.bad, theme.bad_fill) if old else (theme.good, theme.good_fill)
    style = f"color:{ink}; background:{fill}; font-weight:600"
    return "".join(
        f'<span style="{style}">{escape(text)}</span>' if changed else escape(text)
        for text, changed in pieces
    )


def table_lines(rows: Sequence[Row], *, changed_only: bool) -> list[Row | int]:
    """The rows to show. A number stands for that many unchanged rows that are left out."""
    lines: list[Row | int] = []
    for folded, run in groupby(rows, lambda row: changed_only and row.status == "same"):
        found = list(run)
        lines += [len(found)] if folded else found
    return lines


def side_by_side(lines: Sequence[Row | int]) -> str:
    rule = f"border-bottom:1px solid {colours().divider}"
    body = []
    for line in lines:
        if isinstance(line, int):
            folded = _aside(f"{plural(line, 'part')} with no change")
            body.append(f'<tr><td colspan="2" align="center" style="{rule}">{folded}</td></tr>')
            continue
        moved = line.status == "moved"
        old = _blocks(line.before, old=True) or _aside("Moved here" if moved else "New")
        new = _blocks(line.after, old=False) or _aside("Moved away" if moved else "Cut")
        cells = "".join(f'<td width="50%" style="{rule}">{each}</td>' for each in (old, new))
        body.append(f"<tr>{cells}</tr>")
    style = "border-collapse:collapse"
    return f'<table width="100%" cellpadding="7" style="{style}">{"".join(body)}</table>'


def _aside(text: str) -> str:
    return f'<i style="color:{colours().muted}">{text}</i>'


def _blocks(blocks: Sequence[MarkedBlock], *, old: bool) -> str:
    lines = []
    for each in blocks:
        block, text = each.block, marked(each.pieces(), old=old)
        if block.kind is BlockKind.HEADING:
            text = f"<b>{text}</b>"
        elif block.kind is BlockKind.ITEM:
            text = ("• " if block.number is None else f"{block.number}. ") + text
        lines.append(text)
    return "<br>".join(lines)
