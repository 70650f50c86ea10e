"""Files with one JSON value on each line."""

import json
import re
from collections.abc import Iterator

CODE_FENCE = re.compile(r"```\w*")  # The line above and below data copied out of Markdown.


def json_records(text: str) -> Iterator[tuple[int, object]]:
    """Each line's number and value, with None for a broken line. One JSON list is read too."""
    if text[:100].lstrip().startswith("[") and isinstance(whole := parse_json(text), list):
        yield from enumerate(whole, 1)
        return
    # Not splitlines: JSON strings may hold the other characters that it breaks at.
    for number, line in enumerate(text.split("\n" if "\n" in text else "\r"), 1):
        content = line.strip().strip("\ufeff\x1a\x00")
        if content and not CODE_FENCE.fullmatch(content):
            yield number, parse_json(content)


def parse_json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None
