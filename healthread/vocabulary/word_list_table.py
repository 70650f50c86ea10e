"""A clinic's word list as a table that people share and edit in a spreadsheet."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from healthread.storage.errors import HealthreadError
from healthread.storage.tables import column_key, read_table, write_csv
from healthread.vocabulary.glossary import find_entry
from healthread.vocabulary.phrases import phrase_key
from healthread.vocabulary.word_list import WORD_LIST_FORMAT, Action, ListedTerm, WordList

T = TypeVar("T")

_COLUMNS = {
    "term": ("term", "terms", "word", "words", "phrase"),
    "action": ("action", "keep or flag", "rule"),
    "alternatives": ("alternatives", "alternative", "replacements", "replacement", "use instead"),
    "explanation": ("explanation", "meaning", "definition"),
    "approved": ("approved",),
    "version": ("version",),
}
_ACTIONS = {action.value: action for action in Action}
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "approved"), True),
    **dict.fromkeys(("no", "n", "false", "0", ""), False),
}


def export_word_list(words: WordList, path: Path) -> None:
    rows = (
        (
            each.term,
            each.action.value,
            "; ".join(each.alternatives),
            each.explanation,
            "yes" if each.approved else "no",
            WORD_LIST_FORMAT.version,
        )
        for each in words
    )
    write_csv(path, (tuple(_COLUMNS), *rows))


def import_word_list(path: Path) -> WordList:
    """Read a CSV or Excel file. A row that cannot be understood refuses the whole file."""
    table = read_table(path, [name for names in _COLUMNS.values() for name in names])
    columns = {field: table.column(*names) for field, names in _COLUMNS.items()}
    if columns["term"] is None:
        raise HealthreadError(
            f'{path.name} has no column named "term". Name the columns in its first row: '
            "term, action, alternatives, explanation, approved."
        )
    terms: dict[str, tuple[int, ListedTerm]] = {}
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        cells = {
            field: "" if column is None else " ".join(row[column].split())
            for field, column in columns.items()
        }
        if cells["version"].isdecimal():
            WORD_LIST_FORMAT.check(WORD_LIST_FORMAT.stamp({"version": int(cells["version"])}), path)
        term = _listed_term(cells, f"Row {number} of {path.name}")
        first, earlier = terms.setdefault(term.key, (number, term))
        if earlier != term:
            raise HealthreadError(
                f'Rows {first} and {number} of {path.name} both list "{term.term}". '
                "Make them one row, with a semicolon between alternatives."
            )
    return WordList(term for _, term in terms.values())


def _listed_term(cells: Mapping[str, str], place: str) -> ListedTerm:
    key = phrase_key(cells["term"])
    if not key:
        raise HealthreadError(f"{place} has no term. Add one, or delete the row.")
    action = _choice(cells["action"], _ACTIONS, place, 'Use "keep" or "flag", or leave it empty.')
    approved = _choice(cells["approved"], _ANSWERS, place, 'Use "yes" or "no".')
    alternatives = tuple(filter(None, map(str.strip, cells["alternatives"].split(";"))))
    # In a list typed from scratch, a term is there to be marked.
    if not cells["version"] and not action and not (approved and find_entry(key)):
        action = Action.FLAG
    return ListedTerm(cells["term"], action, alternatives, cells["explanation"], approved)


def _choice(cell: str, choices: Mapping[str, T], place: str, advice: str) -> T:
    try:
        return choices[column_key(cell)]
    except KeyError:
        raise HealthreadError(f'{place} says "{cell}". {advice}') from None
