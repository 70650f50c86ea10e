"""`Library`: the stored handouts, their scores and their history."""

import json
import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, Self

from healthread.documents.source import Source
from healthread.languages import DEFAULT_LANGUAGE
from healthread.library.database import Database
from healthread.library.handouts import (
    FileState,
    Handout,
    ScanResult,
    Score,
    ScoringRules,
    TermUse,
    printable,
)
from healthread.library.profiles import WordProfile, unpack_profile

ReviewField = Literal["owner", "status", "review_date"]

_HANDOUTS = """
SELECT documents.id, source, folder, size, modified_ns, digest, missing, problem, was_read,
       owner, status, review_date, topics, tagger, content
FROM documents LEFT JOIN scores ON scores.id = score AND NOT missing
"""
_AMONG = "IN (SELECT value FROM json_each(?))"
_AND = " and "


class Library:
    """An open library, for one thread. Each change is saved whole before its method returns."""

    language = DEFAULT_LANGUAGE  # Of the stored words and stems. The file names no other.

    def __init__(self, path: Path | None) -> None:
        self.database = Database(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def handouts(self, ids: Collection[int] | None = None) -> list[Handout]:
        with self.database.reading() as db:
            if ids is None:
                rows = db.execute(_HANDOUTS).fetchall()
            else:
                query = f"{_HANDOUTS} WHERE documents.id {_AMONG}"
                rows = db.execute(query, [json.dumps(list(ids))]).fetchall()
            rules = _all_rules(db)
            return [_handout(row, rules) for row in rows]

    def size(self) -> int:
        with self.database.reading() as db:
            return int(db.execute("SELECT count(*) FROM documents").fetchone()[0])

    def find(self, source: Source) -> int | None:
        with self.database.reading() as db:
            return _id_of(db, source)

    def history(self, document: int) -> list[Score]:
        """Every score of a handout, newest first."""
        with self.database.reading() as db:
            query = "SELECT content FROM scores WHERE document = ? ORDER BY id DESC"
            rows = db.execute(query, [document]).fetchall()
            rules = _all_rules(db)
            return [_score(content, rules) for (content,) in rows]

    def first_scores(self) -> dict[int, Score]:
        """The oldest score of each handout that has more than one."""
        query = """
            SELECT document, content FROM scores
            WHERE id IN (SELECT min(id) FROM scores GROUP BY document HAVING count(*) > 1)
        """
        with self.database.reading() as db:
            rows = db.execute(query).fetchall()
            rules = _all_rules(db)
            return {document: _score(content, rules) for document, content in rows}

    def profiles(self) -> dict[int, WordProfile]:
        with self.database.reading() as db:
            query = """
                SELECT document, words, stems, counts, pairs FROM vocabularies
                JOIN documents ON id = document WHERE score IS NOT NULL AND NOT missing
            """
            return {row[0]: unpack_profile(*row[1:]) for row in db.execute(query).fetchall()}

    def terms(self, ids: Collection[int]) -> Iterator[tuple[int, list[TermUse]]]:
        """The unexplained terms of these handouts, costliest first, one handout at a time."""
        with self.database.reading() as db:
            query = f"SELECT document, terms FROM vocabularies WHERE document {_AMONG}"
            for document, uses in db.execute(query, [json.dumps(list(ids))]).fetchall():
                yield document, [TermUse(*use) for use in json.loads(uses)]

    def containing(self, beginning: str) -> set[int]:
        """The handouts that have a word with this beginning."""
        with self.database.reading() as db:
            query = "SELECT document FROM vocabularies WHERE instr(words, ?)"
            return {document for (document,) in db.execute(query, [f" {printable(beginning)}"])}

    def folders(self) -> list[Source]:
        """The folders in which new files are looked for."""
        with self.database.reading() as db:
            return [_source(source) for (source,) in db.execute("SELECT source FROM folders")]

    def left_out(self) -> set[Source]:
        """Sources that were removed or rewritten, and that a look at their folder must not add."""
        with self.database.reading() as db:
            return {_source(source) for (source,) in db.execute("SELECT source FROM left_out")}

    def setting(self, name: str) -> str:
        with self.database.reading() as db:
            row = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
            return _unpacked(row[0]) if row else ""

    def change_setting(self, name: str, value: str) -> None:
        with self.database.writing() as db:
            db.execute("REPLACE INTO settings VALUES (?, ?)", [name, _packed(value)])

    def add(self, folder_by_source: Mapping[Source, str], watch: Iterable[Source] = ()) -> None:
        """List handouts to be scored, and folders to look in again. Known ones stay as they are."""
        rows = [(_packed(source), _packed(folder)) for source, folder in folder_by_source.items()]
        with self.database.writing() as db:
            db.executemany("INSERT OR IGNORE INTO documents (source, folder) VALUES (?, ?)", rows)
            db.executemany("DELETE FROM left_out WHERE source = ?", [row[:1] for row in rows])
            db.executemany(
                "INSERT OR IGNORE INTO folders VALUES (?)", [[_packed(each)] for each in watch]
            )

    def remove(self, ids: Collection[int]) -> None:
        """Forget handouts, and any folder that is left without one. No file is touched."""
        chosen = [json.dumps(list(ids))]
        with self.database.writing() as db:
            db.execute(
                f"INSERT OR IGNORE INTO left_out SELECT source FROM documents WHERE id {_AMONG}",
                chosen,
            )
            db.execute(f"DELETE FROM documents WHERE id {_AMONG}", chosen)
            in_use = {
                _unpacked(row[0]) + os.sep for row in db.execute("SELECT folder FROM documents")
            }
            for folder in self.folders():
                if not any(used.startswith(str(folder).rstrip(os.sep) + os.sep) for used in in_use):
                    db.execute("DELETE FROM folders WHERE source = ?", [_packed(folder)])

    def leave_out(self, source: Source) -> None:
        with self.database.writing() as db:
            db.execute("INSERT OR IGNORE INTO left_out VALUES (?)", [_packed(source)])

    def edit(self, field: ReviewField, values: Mapping[int, str]) -> None:
        """Give each of some handouts its value for the field."""
        rows = [(printable(value), document) for document, value in values.items()]
        with self.database.writing() as db:
            db.executemany(f"UPDATE documents SET {field} = ? WHERE id = ?", rows)

    def note_files(self, states: Mapping[int, FileState | None]) -> None:
        """Record files whose content did not change. None is a file that is not there."""
        found = [(*state, document) for document, state in states.items() if state]
        gone = [(document,) for document, state in states.items() if not state]
        with self.database.writing() as db:
            db.executemany(
                "UPDATE documents SET size = ?, modified_ns = ?, digest = ?, missing = 0 "
                "WHERE id = ?",
                found,
            )
            db.executemany("UPDATE documents SET missing = 1 WHERE id = ?", gone)

    def await_scoring(self, ids: Collection[int]) -> None:
        """The handouts changed, so their last scores are now only history."""
        with self.database.writing() as db:
            query = (
                f"UPDATE documents SET score = NULL, problem = '', missing = 0 WHERE id {_AMONG}"
            )
            db.execute(query, [json.dumps(list(ids))])

    def clear_topics(self) -> None:
        with self.database.writing() as db:
            db.execute("UPDATE documents SET topics = '[]', tagger = ''")

    def relink(self, new_sources: Mapping[int, Source], *, leave_old_out: bool = False) -> None:
        """Let handouts go on under new names, with their owners, statuses and history."""
        with self.database.writing() as db:
            for document, source in new_sources.items():
                if (other := _id_of(db, source)) not in (None, document):
                    _absorb(db, document, other)
                if leave_old_out:
                    query = (
                        "INSERT OR IGNORE INTO left_out SELECT source FROM documents WHERE id = ?"
                    )
                    db.execute(query, [document])
                db.execute("DELETE FROM left_out WHERE source = ?", [_packed(source)])
                db.execute(
                    "UPDATE documents SET source = ?, folder = ?, missing = 0 WHERE id = ?",
                    [_packed(source), _packed(source.folder), document],
                )

    def save(self, results: Iterable[ScanResult]) -> list[int]:
        """Store results, and return whose they were. A handout removed meanwhile stays removed."""
        saved = []
        with self.database.writing() as db:
            for result in results:
                if (document := _id_of(db, result.source)) is not None:
                    _save_result(db, document, result)
                    saved.append(document)
        return saved


def _save_result(db: sqlite3.Connection, document: int, result: ScanResult) -> None:
    score = _save_score(db, document, result.score) if result.score else None
    problem, topics = printable(result.problem), json.dumps(result.topics)
    db.execute(
        "UPDATE documents SET size = ?, modified_ns = ?, digest = ?, missing = 0, problem = ?, "
        "was_read = ?, topics = ?, tagger = ?, score = ? WHERE id = ?",
        [*result.file, problem, result.was_read, topics, result.tagger, score, document],
    )
    if result.profile:
        row = [document, json.dumps(result.terms), *result.profile.packed()]
        db.execute("REPLACE INTO vocabularies VALUES (?, ?, ?, ?, ?, ?)", row)
    else:
        db.execute("DELETE FROM vocabularies WHERE document = ?", [document])


def _save_score(db: sqlite3.Connection, document: int, score: Score) -> int | None:
    """Add to the history, unless this is the last score over again."""
    content = _score_content(score)
    query = "SELECT id, content FROM scores WHERE document = ? ORDER BY id DESC LIMIT 1"
    for last, stored in db.execute(query, [document]).fetchall():
        if json.loads(stored) | {"scored_at": score.scored_at} == content:
            return int(last)
    rules = [score.rules.key, json.dumps(asdict(score.rules))]
    db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", rules)
    query = "INSERT INTO scores (document, content) VALUES (?, ?)"
    return db.execute(query, [document, json.dumps(content, separators=(",", ":"))]).lastrowid


def _absorb(db: sqlite3.Connection, document: int, other: int | None) -> None:
    """Two handouts turn out to be one handout. Keep both histories, and all that people typed."""
    db.execute("UPDATE scores SET document = ? WHERE document = ?", [document, other])
    for field, unset in (("owner", ""), ("status", "Not reviewed"), ("review_date", "")):
        db.execute(
            f"UPDATE documents SET {field} = (SELECT {field} FROM documents WHERE id = ?) "
            f"WHERE id = ? AND {field} = ?",
            [other, document, unset],
        )
    db.execute("DELETE FROM documents WHERE id = ?", [other])


def _id_of(db: sqlite3.Connection, source: Source) -> int | None:
    row = db.execute("SELECT id FROM documents WHERE source = ?", [_packed(source)]).fetchone()
    return int(row[0]) if row else None


def _all_rules(db: sqlite3.Connection) -> dict[str, ScoringRules]:
    return {
        key: ScoringRules(**json.loads(content))
        for key, content in db.execute("SELECT * FROM rules")
    }


def _score_content(score: Score) -> dict[str, Any]:
    """A score's stored form, in which its troubles are one string."""
    stored = {"source": str(score.source), "rules": score.rules.key}
    stored["troubles"] = _AND.join(score.troubles)
    fields = score._asdict() | stored
    return {"trouble" if name == "troubles" else name: value for name, value in fields.items()}


def _score(content: str, rules: Mapping[str, ScoringRules]) -> Score:
    fields = json.loads(content)
    fields["rules"], fields["source"] = rules[fields["rules"]], Source.stored(fields["source"])
    fields["troubles"] = tuple(filter(None, fields.pop("trouble").split(_AND)))
    return Score(**fields)


def _handout(row: tuple[Any, ...], rules: Mapping[str, ScoringRules]) -> Handout:
    document, source, folder, size, modified_ns, digest, missing, problem = row[:8]
    was_read, owner, status, review_date, topics, tagger, content = row[8:]
    return Handout(
        document,
        _source(source),
        _unpacked(folder),
        FileState(size, modified_ns, digest),
        bool(missing),
        problem,
        bool(was_read),
        owner,
        status,
        review_date,
        tuple(json.loads(topics)),
        tagger,
        _score(content, rules) if content else None,
    )


def _packed(name: Source | str) -> str | bytes:
    """SQLite's text is UTF-8, and a file name need not be. Such a name is stored as bytes."""
    text = str(name)
    return text if printable(text) == text else text.encode("utf-8", "surrogatepass")


def _source(stored: str | bytes) -> Source:
    return Source.stored(_unpacked(stored))


def _unpacked(stored: str | bytes) -> str:
    return stored if isinstance(stored, str) else stored.decode("utf-8", "surrogatepass")
