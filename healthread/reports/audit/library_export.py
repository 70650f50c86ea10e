"""The audit of a stored library, as work for another process."""

from dataclasses import dataclass
from pathlib import Path

from healthread.library.audits import record_audit
from healthread.library.listing import Listing
from healthread.library.records import Rules
from healthread.library.sources import canonical
from healthread.library.store import Library
from healthread.reports.audit.content import gather_audit
from healthread.reports.audit.export import refuse_to_overwrite_handout, save_audit
from healthread.storage.errors import HealthreadError


@dataclass(frozen=True)
class LibraryExport:
    """`only` holds the ids of some handouts. Without it, the export is recorded as an audit."""

    library_file: Path
    rules: Rules | None
    only: list[int] | None = None

    def __call__(self, path: Path) -> list[Path]:
        with Library(self.library_file) as library:
            return self._save(library, path)

    def _save(self, library: Library, path: Path) -> list[Path]:
        source = canonical(str(path))
        if path.exists() and (library.find(source) is not None or source in library.left_out()):
            refuse_to_overwrite_handout(path)
        listing = Listing(library.entries(self.only), self.rules)
        out_of = library.size() if self.only else 0
        written = save_audit(path, gather_audit(library, listing, out_of))
        try:
            library.leave_out(source)  # It may have been saved among the handouts.
            if not self.only:
                record_audit(library, listing.entries)
        except HealthreadError as error:
            message = f"{path.name} was saved, but the library could not make a note of it."
            raise HealthreadError(f"{message} {error}") from error
        return written
