"""`Source`: where a document comes from."""

import os
import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

_WEB_ADDRESS = re.compile(r"\s*https?://", re.I)
# Two letters or more, because C://notes.txt is a path.
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.I)
_UNSAVED = "text:"


class SourceKind(Enum):
    """The kind of a `Source`."""

    FILE = auto()
    WEB = auto()
    UNSAVED = auto()  # Typed or pasted, and in no file yet.


@dataclass(frozen=True, slots=True)
class Source:
    """A file, a web address or an unsaved text. `str(source)` is the form that is stored."""

    kind: SourceKind
    location: str

    @classmethod
    def given(cls, text: str | os.PathLike[str]) -> "Source":
        """A path or a web address, as a person typed, dropped or chose it."""
        location = os.fspath(text)
        if _WEB_ADDRESS.match(location):
            return cls(SourceKind.WEB, location.strip())
        return cls(SourceKind.FILE, location)

    @classmethod
    def unsaved(cls, version: str = "") -> "Source":
        """`version` is a hash of the words that the text began as, if it has any yet."""
        return cls(SourceKind.UNSAVED, version and _UNSAVED + version)

    @classmethod
    def stored(cls, text: str) -> "Source":
        """The source whose `str` is `text`."""
        if not text or text.startswith(_UNSAVED):
            return cls(SourceKind.UNSAVED, text)
        return cls.given(text)

    def __str__(self) -> str:
        return self.location

    @property
    def is_web(self) -> bool:
        return self.kind is SourceKind.WEB

    @property
    def is_address(self) -> bool:
        """True for ftp: and the like too, which are refused with advice and not sought on disk."""
        return bool(_SCHEME.match(self.location))

    @property
    def is_unsaved(self) -> bool:
        return self.kind is SourceKind.UNSAVED

    @property
    def path(self) -> Path | None:
        return Path(self.location) if self.kind is SourceKind.FILE else None

    @property
    def name(self) -> str:
        """What a title or a message calls it."""
        if self.is_web:
            return self.location.partition("://")[2].rstrip("/")
        return "Untitled" if self.is_unsaved else Path(self.location).name

    @property
    def folder(self) -> str:
        """The folder of a file, or the site of a web address."""
        if self.is_web:
            site = re.split("[/?]", self.location.partition("://")[2])[0]
            return site.rpartition("@")[2].lower().removeprefix("www.")
        return "" if self.is_unsaved else str(Path(self.location).parent)

    def canonical(self) -> "Source":
        """One source for each document, however it was reached."""
        if self.kind is SourceKind.FILE:
            return Source(self.kind, os.path.realpath(self.location))
        return Source(self.kind, self.location.partition("#")[0])
