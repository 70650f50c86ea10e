"""What the three tabs share: the settings, the scoring options and a few requests."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from healthread.analysis.options import Options, Readers
from healthread.gui.settings import Settings
from healthread.storage.errors import HealthreadError
from healthread.storage.json_store import set_aside
from healthread.vocabulary.keywords.ranking import open_ranker
from healthread.vocabulary.word_list import WordList, load_word_list, save_word_list, word_list_path


class Session(QObject):
    """Tabs talk to each other only through these signals. A source is a path or a web address."""

    options_changed = Signal()
    # A model was added, renamed, retrained or removed.
    models_changed = Signal()
    # Bring the Write tab to the front.
    show_write = Signal()
    # Source
    open_in_write = Signal(object)
    # The Source that a text had, and that of the file it was just saved as.
    saved_in_write = Signal(object, object)
    # the source that it was opened from ("" for a new text), the path that it was saved to
    document_saved = Signal(str, str)
    # name, Document
    send_to_train = Signal(str, object)
    # The path of a topic model.
    tag_library = Signal(object)
    # A message for the bar at the top of the window.
    notice = Signal(str)

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__()
        self.settings = settings or Settings()
        self.load_problems = list(filter(None, [self.settings.load_problem]))
        self.word_list = self._first_word_list()
        self._word_list_saved = True
        self.options = self._read_options()
        self.settings.changed.connect(self._update_options)
        self.settings.save_failed.connect(self.notice)

    @property
    def model_path(self) -> Path | None:
        """The model in use, or None for the built-in one."""
        return Path(self.settings.model) if self.settings.model else None

    def use_readers(self, readers: Readers) -> None:
        self.settings.target_grade, self.settings.formula = int(readers.grade), readers.formula

    def use_model(self, path: Path | None) -> None:
        self.settings.model = str(path or "")

    def drop_broken_models(self) -> bool:
        """Go back to the built-in models if a chosen one cannot be read. True if it did."""
        try:
            self.options.model()
        except HealthreadError as error:
            return self._fall_back("model", error)
        try:
            open_ranker(self.options.keyword_ranker)
        except HealthreadError as error:
            return self._fall_back("keyword_ranker", error)
        return False

    def change_word_list(self, change: Callable[[WordList], WordList]) -> None:
        """The change is made to the saved list, which a second window may have added to."""
        latest = self.word_list
        if self._word_list_saved:
            with suppress(HealthreadError, OSError):
                latest = load_word_list(word_list_path()) or latest
        self.word_list = change(latest)
        try:
            save_word_list(self.word_list, word_list_path())
            self._word_list_saved = True
        except HealthreadError as error:
            self._word_list_saved = False
            self.notice.emit(f"This change to the word list will last only until you quit. {error}")
        self._update_options()

    def _fall_back(self, setting: str, error: HealthreadError) -> bool:
        if not self.settings.forget(setting):
            return False
        self.notice.emit(f"The built-in model is in use again. {error}")
        return True

    def _first_word_list(self) -> WordList:
        try:
            return load_word_list(word_list_path())
        except (HealthreadError, OSError):
            problem = "Your word list could not be read, so it is empty for now."
            self.load_problems.append(f"{problem} {set_aside(word_list_path())}")
            return WordList()

    def _read_options(self) -> Options:
        settings = self.settings
        return Options(
            readers=Readers(settings.target_grade, settings.formula),
            count=settings.count,
            model_path=self.model_path,
            keyword_ranker=settings.keyword_ranker,
            checks_off=frozenset(settings.checks_off),
            word_list=self.word_list,
            approved_only=settings.approved_only,
            skip_kept=settings.skip_kept,
        )

    def _update_options(self) -> None:
        if (options := self._read_options()) != self.options:
            self.options = options
            self.options_changed.emit()
