"""Safe text for the terminal, and warnings on standard error."""

import re
import sys

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Without the characters that would command a terminal."""
    return _CONTROLS.sub(" ", text)


def warn(message: str) -> None:
    """Tell of a problem that does not stop the command."""
    sys.stdout.flush()  # So that it stands in its place where both streams go to one file.
    print(f"healthread: {printable(message)}", file=sys.stderr)
