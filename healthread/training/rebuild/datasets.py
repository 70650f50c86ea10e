"""Reads the data folder that `corpora/README.md` describes."""

import json
from pathlib import Path
from typing import Any

# A word ships only if this many publishers use it, so that no person's name leaks.
FEWEST_SOURCES = 2


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def level_documents(data: Path) -> list[dict[str, Any]]:
    """Every document of the three levels, with its id, label, source, title and text."""
    return [row for path in sorted(data.glob("levels/*/*.jsonl")) for row in read_jsonl(path)]
