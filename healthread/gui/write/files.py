"""The life of the open text: opening, saving, leaving it, and getting it back after a crash."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from healthread.documents.document import Document
from healthread.documents.guarded import GuardedReader
from healthread.documents.reading import READABLE_SUFFIXES, is_web_address
from healthread.gui import dialogs
from healthread.gui.session import Session
from healthread.gui.sources import local_path
from healthread.gui.widgets import Banner
from healthread.gui.write.address_dialog import AddressDialog
from healthread.gui.write.drafts import DraftKeeper, abandoned_drafts, delete_abandoned_drafts
from healthread.gui.write.open_document import OpenDocument, Prepared, file_stamp, prepare_fresh
from healthread.gui.write.opening import Opener
from healthread.gui.write.saving import Saver
from healthread.gui.write.source_watch import SourceWatch
from healthread.languages.english.files import FILES
from healthread.text.messages import plural

MOST_RECENT_FILES = 10
_DOCUMENTS = dialogs.file_filter("Documents", READABLE_SUFFIXES)


class Files(QObject):
    """`banner` is about the open text. `offer` is about others, and outlasts an opening."""

    # What was just done, in a sentence.
    done = Signal(str)
    # Files and folders to add to the library.
    library_requested = Signal(list)
    # What is to follow a save that has ended, such as quitting, or None.
    saved = Signal(object)

    def __init__(self, session: Session, document: OpenDocument, reader: GuardedReader | None):
        super().__init__(document)
        self._settings, self._document = session.settings, document
        self.banner, self.offer = Banner(), Banner()
        self.opener, self.saver = Opener(document, reader), Saver(session, document)
        self.drafts = DraftKeeper(self, document.draft)
        self.watch = SourceWatch(document, self.saver.runner)
        self.opener.ready.connect(self._arrive)
        self.opener.runner.failed.connect(lambda message: self.banner.say(message, "bad"))
        self.saver.saved.connect(self._saved)
        self.drafts.trouble.connect(session.notice)
        self.watch.changed.connect(self._changed_outside)
        self.watch.removed.connect(self._removed_outside)
        document.editor.edited.connect(self.drafts.note_edit)
        document.editor.paste_requested.connect(self._paste)
        document.editor.files_pasted.connect(self.open)

    @property
    def needs_asking(self) -> bool:
        return self._document.unsaved or self.saver.runner.busy

    def start(self, sources: Sequence[str], read_first: Callable[[], Document] | None) -> None:
        """Open what the program was started with, or else the text that a crash left behind."""
        if sources:
            self._offer_drafts()
            self.open(sources, read_first)
        elif drafts := abandoned_drafts():
            self.opener.recover(drafts[0])

    def new(self) -> None:
        self._arrive(prepare_fresh(Document(())), None)

    def choose(self) -> None:
        paths = dialogs.choose_files(self._document.editor, self._settings, "Open", _DOCUMENTS)
        self.open([str(path) for path in paths])

    def ask_address(self) -> None:
        dialog = AddressDialog(self._document.editor)
        if dialogs.run_dialog(dialog):
            self.open([dialog.address])

    def open_example(self) -> None:
        self.opener.open_example(FILES.path("examples", "after-your-operation.md"))

    def open(
        self, sources: Sequence[str], read_first: Callable[[], Document] | None = None
    ) -> None:
        """Write holds one text. A folder goes to the library, and further files are offered."""
        if any((path := local_path(source)) and path.is_dir() for source in sources):
            self.library_requested.emit(list(sources))
        elif sources:
            self.opener.open(sources[0], read_first)
            if sources[1:]:
                self._offer_rest(list(sources))

    def leave(self, then: Callable[[], None]) -> None:
        """Call `then` once the open text is saved or let go, and never if the user cancels."""
        if self.saver.runner.busy:
            self.saver.save(then)
        elif not self._document.unsaved:
            then()
        else:
            headline = f"Save your changes to “{self._document.name}”?"
            detail = "If you do not save them, they will be lost."
            answer = dialogs.ask(self._document.editor, headline, detail, "Save", "Do not save")
            if answer == "Save":
                self.saver.save(then)
            elif answer:
                then()

    def forget(self) -> None:
        delete_abandoned_drafts()
        self._settings.forget("recent_files")
        self._settings.forget("last_folder")
        self.offer.hide()

    def stop_work(self) -> None:
        for part in (self.opener, self.saver.runner, self.watch, self.drafts):
            part.shut_down()

    def _paste(self, text: str, html: str) -> None:
        """A lone address is offered as a page to open. It is never fetched unasked."""
        address, editor = text.strip(), self._document.editor
        if is_web_address(address) and len(address.split()) == 1 and editor.document().isEmpty():
            self.banner.say(
                "You pasted a web address. Do you want to check that page?",
                "",
                ("Open the page", partial(self.open, [address])),
            )
        else:
            self.opener.paste(text, html)

    def _arrive(self, prepared: Prepared, draft: Path | None) -> None:
        """The question comes after the reading, so a file that cannot be read asks nothing."""
        source = prepared.draft.source
        stamp = file_stamp(source)

        def show() -> None:
            if draft is None and file_stamp(source) != stamp:  # It was just saved over.
                self.opener.open(source)
            else:
                self._show(prepared, draft)

        self.leave(show)

    def _show(self, prepared: Prepared, draft: Path | None) -> None:
        self.drafts.discard()
        self.banner.hide()
        self._document.show(prepared)
        self._document.editor.setFocus()
        self._remember(prepared.draft.source)
        if draft:
            self.drafts.take_over(draft)
            self._document.editor.document().setModified(True)
            self.banner.say("Your unsaved text is back. Save it to keep it.", "good")
            self._offer_drafts()

    def _saved(self, path: Path, then: Callable[[], None] | None) -> None:
        if not self._document.unsaved:
            self.drafts.discard()
        self.banner.hide()
        self._remember(str(path))
        self.done.emit(f"Saved {path.name}.")
        # More may have been typed while the file was written.
        self.saved.emit(then and partial(self.leave, then))

    def _remember(self, source: str) -> None:
        if source:
            others = (each for each in self._settings.recent_files if each != source)
            self._settings.recent_files = [source, *others][:MOST_RECENT_FILES]

    def _offer_drafts(self) -> None:
        drafts = abandoned_drafts()
        text = f"{plural(len(drafts), 'unsaved text')} from earlier can be brought back."
        get_back = ("Bring back", lambda: self.opener.recover(drafts[0]))
        self.offer.say(text if drafts else "", "warning", get_back)

    def _offer_rest(self, sources: list[str]) -> None:
        def take(act: Callable[[], None]) -> None:
            self.offer.hide()
            act()

        self.offer.say(
            f"{plural(len(sources) - 1, 'more file')} to go. Write shows one at a time.",
            "",
            ("Open the next", partial(take, partial(self.open, sources[1:]))),
            ("Add to the Library", partial(take, partial(self.library_requested.emit, sources))),
        )

    def _changed_outside(self) -> None:
        reopen = ("Open the new version", partial(self.open, [self._document.source]))
        self.banner.say(f"{self._document.name} was changed by someone else.", "warning", reopen)

    def _removed_outside(self) -> None:
        self._document.editor.document().setModified(True)  # This may be the only copy now.
        self.drafts.note_edit()
        text = f"{self._document.name} was moved or removed. Your text is still here."
        self.banner.say(text, "warning", ("Save as…", self.saver.save_as))
