"""Before and after: changes of meaning first, then scores, terms and the two texts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from healthread.library.reviews import Review
from healthread.reports import pages
from healthread.rewriting.comparison import Comparison, ScoreChange
from healthread.rewriting.meaning.changes import Excerpt, MeaningChange
from healthread.rewriting.meaning.rows import MarkedBlock, Row
from healthread.text.blocks import Block, BlockKind
from healthread.text.messages import plural

NO_CHANGE_OF_MEANING = (
    "No change was found in numbers, units, times, medicines, negations or conditions."
)


def changes_section(
    comparison: Comparison, review: Review, names: tuple[str, str]
) -> Iterator[str]:
    yield pages.heading("Before and after")
    yield pages.paragraph(f"Before: {names[0]}. After: {names[1]}.", "small")
    yield pages.heading("Changes of meaning", 3)
    if comparison.meaning:
        rows = (_meaning_row(change, review) for change in comparison.meaning)
        yield pages.table(
            ["What changed", "Before", "After", "Author"], rows, widths=(25, 31, 31, 13)
        )
    else:
        yield pages.paragraph(NO_CHANGE_OF_MEANING)
    yield pages.heading("Scores", 3)
    scores = (_score_row(score) for score in comparison.scores if score.main)
    yield pages.table(["Measure", "Before", "After", "Change"], scores, widths=(37, 21, 21, 21))
    for name, terms in (("removed", comparison.terms_removed), ("added", comparison.terms_added)):
        listed = pages.escape(", ".join(terms) or "none")
        yield f"<p><b>Technical terms {name}:</b> {listed}.</p>"
    yield pages.heading("What was rewritten", 3)
    if all(row.status == "same" for row in comparison.rows):
        yield pages.paragraph("The words are the same in both versions.")
        return
    key = f"{pages.styled('words taken out', 'removed')}, {pages.styled('words put in', 'added')}"
    yield f'<p class="small">Key: {key}.</p>'
    yield pages.table(
        ["Before", "After"], _text_rows(whole_table_rows(comparison.rows)), widths=(50, 50)
    )


def whole_table_rows(rows: Iterable[Row]) -> list[Row]:
    """The cells of a table row joined, so that each dose is read beside its medicine."""
    joined: list[Row] = []
    for row in rows:
        last = joined[-1] if joined else None
        if last and (_runs_on(last.before, row.before) or _runs_on(last.after, row.after)):
            status = last.status if last.status == row.status else "changed"
            joined[-1] = Row(last.before + row.before, last.after + row.after, status)
        else:
            joined.append(row)
    return joined


def _runs_on(earlier: Sequence[MarkedBlock], later: Sequence[MarkedBlock]) -> bool:
    return bool(earlier and later and separator(earlier[-1].block, later[0].block))


def separator(previous: Block, block: Block) -> str:
    """What stands between two blocks of one table row, or "" if the second starts a new line."""
    if not (previous.cell and block.cell and previous.cell[:2] == block.cell[:2]):
        return ""
    return " " if previous.cell == block.cell else " | "


def list_marker(block: Block) -> str:
    if block.kind is not BlockKind.ITEM:
        return ""
    return "• " if block.number is None else f"{block.number}. "


def absence(row: Row) -> str:
    """What stands on the side of a row that has no text."""
    if row.status == "moved":
        return "(moved to another place)" if row.before else "(moved from another place)"
    return "(taken out)" if row.before else "(new)"


def _meaning_row(change: MeaningChange, review: Review) -> list[str]:
    """Nothing is struck through here, since the line would hide a decimal point."""

    def side(excerpt: Excerpt | None, style: str) -> str:
        return _marked(excerpt.pieces(), style) if excerpt else "–"

    confirmed = review.is_confirmed(change)
    status = pages.styled(*(("Confirmed", "good") if confirmed else ("To confirm", "bad")))
    return [
        f"<b>{pages.escape(change.message)}</b>",
        side(change.before, "was"),
        side(change.after, "now"),
        f"<b>{status}</b>",
    ]


def _score_row(score: ScoreChange) -> list[str]:
    judgement = pages.styled(score.judgement, "good" if score.judgement == "easier" else "bad")
    *figures, change = map(pages.escape, (score.title, score.before, score.after, score.change))
    return [*figures, f"{change} <b>{judgement}</b>"]


def _text_rows(rows: Sequence[Row]) -> Iterator[list[str]]:
    for same, group in groupby(rows, lambda row: row.status == "same"):
        if same:
            count = plural(len(list(group)), "passage", "passages")
            yield [pages.styled(f"({count} not changed)", "small"), ""]
        else:
            for row in group:
                absent = pages.styled(absence(row), "small")
                yield [_side(row.before, "removed") or absent, _side(row.after, "added") or absent]


def _side(blocks: Sequence[MarkedBlock], style: str) -> str:
    parts = []
    for index, each in enumerate(blocks):
        if index:
            parts.append(separator(blocks[index - 1].block, each.block) or "<br>")
        html = list_marker(each.block) + _marked(each.pieces(), style)
        parts.append(f"<b>{html}</b>" if each.block.kind is BlockKind.HEADING else html)
    return "".join(parts)


def _marked(pieces: Iterable[tuple[str, bool]], style: str) -> str:
    return "".join(
        pages.styled(text, style) if marked else pages.escape(text) for text, marked in pieces
    )
