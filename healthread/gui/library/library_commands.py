"""Commands on the library as a whole: adding addresses, topics, audits, export and repair."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from healthread.documents.source import Source
from healthread.gui import dialogs
from healthread.gui.dialogs import Dialog
from healthread.gui.jobs import Job, Runner
from healthread.gui.layouts import column
from healthread.gui.library.open_library import TOPIC_MODEL, OpenLibrary
from healthread.gui.settings import Settings
from healthread.gui.widgets import Banner, button, label, literal
from healthread.library import database
from healthread.library.address_lists import find_addresses, read_addresses
from healthread.library.audits import record_audit
from healthread.library.database import DamagedLibraryError
from healthread.library.disk_changes import Saved, follow_rewrite
from healthread.library.handouts import Handout, short_name
from healthread.library.store import Library
from healthread.library.summary_table import short_date
from healthread.processes.child import ChildProcess
from healthread.processes.failures import BugError, CrashError, OutOfMemoryError, TimeLimitError
from healthread.reports.audit.audit_export import AUDIT_FORMATS, LibraryExport
from healthread.storage.errors import HealthreadError
from healthread.text.messages import plural
from healthread.training.model_store import list_models

_EXPORT_SECONDS = 300
_LISTS = ("Lists", (".txt", ".csv", ".tsv", ".xlsx"))


class LibraryCommands(QObject):
    """The More menu's commands, and what the banner says of saves and failures."""

    tagged = Signal()
    # A handout was saved in Write, and waits to be scored again.
    rewritten = Signal()

    def __init__(self, parent: QWidget, library: OpenLibrary, banner: Banner) -> None:
        super().__init__(parent)
        self._parent, self._library, self._banner = parent, library, banner
        self.menu = QMenu(parent)
        self.topic_menu = self.menu.addMenu("&Tag with topics")
        self.topic_menu.aboutToShow.connect(self._offer_topic_models)
        self.menu.addAction("&Record an audit now", self.record_audit)
        self.menu.addSeparator()
        self.menu.addAction("&Clear the library…", self.clear)
        library.failed.connect(self._show_failure)
        library.not_saved.connect(self._offer_retry)
        library.session.saved_in_write.connect(self._follow_save)

    def tag_with(self, model: Path | None) -> None:
        def change(store: Library) -> None:
            store.change_setting(TOPIC_MODEL, str(model or ""))
            store.clear_topics()

        def tag(_: None) -> None:
            if model:
                self.tagged.emit()
                self._library.scan(again=[e.id for e in self._library.listing.handouts if e.score])

        self._library.change(change, tag)

    def record_audit(self) -> None:
        self._library.change(
            lambda store: record_audit(store, store.handouts()),
            lambda _: self._banner.say("Changes will be counted from today's audit.", "good"),
        )

    def clear(self) -> None:
        detail = (
            "All scores, history, owners and statuses are forgotten. Your files stay as they are."
        )
        if dialogs.ask(self._parent, "Clear the library?", detail, "Clear the library"):
            try:
                self.erase()
            except HealthreadError as error:
                self._banner.show_error(error)

    def erase(self) -> None:
        """Raises HealthreadError if the library's file stays."""
        self._library.release_file()
        try:
            database.erase(self._library.path)
            self._banner.hide()
        finally:
            self._library.load()

    def _offer_topic_models(self) -> None:
        self.topic_menu.clear()
        models = {m.path: m.name for m in list_models() if m.card and not m.card.ordered}
        for path, name in (*models.items(), (None, "No topics")):
            choice = self.topic_menu.addAction(literal(name), partial(self.tag_with, path))
            choice.setCheckable(True)
            choice.setChecked(str(path or "") == self._library.topic_model)
        if not models:
            self.topic_menu.addAction("Make a topic model in the Train tab").setEnabled(False)

    def _follow_save(self, old: Source, new: Source) -> None:
        def tell(saved: Saved) -> None:
            if saved is Saved.UNDER_NEW_NAME:
                self._banner.say(
                    f"{short_name(new)} has taken the place and the history of "
                    f"{short_name(old)}, which is no longer counted.",
                    "",
                    ("Count both", partial(self._bring_back, old)),
                )
            if saved is not Saved.NOT_LISTED:
                self.rewritten.emit()

        if self._library.path.exists():
            self._library.change(partial(follow_rewrite, old=old, new=new), tell)

    def _bring_back(self, source: Source) -> None:
        self._banner.hide()
        self._library.scan([source], use_web=True)

    def _offer_retry(self, error: HealthreadError, retry: Callable[[], None]) -> None:
        self._banner.say(f"Your change was not saved. {error}", "bad", ("Try again", retry))

    def _show_failure(self, error: HealthreadError) -> None:
        if isinstance(error, DamagedLibraryError):
            self._banner.say(str(error), "bad", ("Put it aside", self._recover))
        else:
            self._banner.show_error(error)

    def _recover(self) -> None:
        self._library.release_file()
        try:
            kept, spare_made = database.recover(self._library.path)
        except HealthreadError as error:
            self._banner.show_error(error)
            return
        outcome = "There was no spare copy, so the library starts empty."
        if spare_made:
            outcome = f"The library is back as it was on {short_date(spare_made.isoformat())}."
        self._banner.say(f"{outcome} The damaged file is kept as {kept}.", "warning")
        self._library.load()


def export_audit(
    parent: QWidget, library: OpenLibrary, shown: Sequence[Handout], runner: Runner
) -> None:
    """Ask what to save and where, and start saving it. The runner's result is the files written."""
    listing, only = library.listing, None
    if 0 < len(shown) < len(listing.handouts):
        ids = [handout.id for handout in shown]
        scopes = {f"All {len(listing.handouts):,}": None, f"The {len(shown):,} shown": ids}
        detail = "The table shows only some of the library."
        if not (answer := dialogs.ask(parent, "Export which handouts?", detail, *scopes)):
            return
        only = scopes[answer]
    name = f"Handout audit {date.today().isoformat()}.pdf"
    settings = library.session.settings
    if path := dialogs.choose_target(parent, settings, "Export the audit", name, AUDIT_FORMATS):
        export, child = LibraryExport(library.path, listing.rules, only), ChildProcess()
        runner.start(partial(_export, child, export, path), stop=child.cancel)


def _export(child: ChildProcess, export: LibraryExport, path: Path, job: Job) -> list[Path]:
    """In another process, since laying out a long PDF would stop every thread of this one."""
    job.report(0, 0, f"Writing {path.name}…")
    try:
        with child:
            return child.call(export, path, seconds=_EXPORT_SECONDS)
    except (CrashError, OutOfMemoryError, TimeLimitError, BugError) as error:
        raise HealthreadError(
            f"{path.name} could not be made. Export fewer handouts, or choose Excel or CSV."
        ) from error


class AddressListDialog(Dialog):
    """A dialog that asks for a list of web addresses."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, "Add web addresses", size=(600, 380))
        self._settings = settings
        self.addresses: list[Source] = []
        self.text = QPlainTextEdit(placeholderText="https://www.example.org/asthma")
        self.text.setAccessibleName("Web addresses, one on each line")
        self.text.setTabChangesFocus(True)
        self.text.textChanged.connect(self._count)
        hint = "Paste one address on each line. Each page is fetched from the web and scored."
        answers = self.answers("Add", button("Open a list…", self.open_list))
        self.setLayout(column(label(hint, wrap=True), self.text, answers, spacing=12, margin=20))
        self._count()

    def open_list(self) -> None:
        if path := dialogs.choose_file(self, self._settings, "Open a list of addresses", _LISTS):
            try:
                self.text.appendPlainText("\n".join(map(str, read_addresses(path))))
            except HealthreadError as error:
                dialogs.tell(self, "The list was not opened", str(error))

    def _count(self) -> None:
        self.addresses = find_addresses(self.text.toPlainText())
        self.ok_button.setText(f"Add {plural(len(self.addresses), 'page')}")
        self.ok_button.setEnabled(bool(self.addresses))
