"""The main window: menus, the three tabs, the two pickers and the notice bar."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, cast

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QMainWindow,
    QMenuBar,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from healthread.documents.guarded import GuardedReader
from healthread.gui.dialogs import fit_screen
from healthread.gui.menus import Menus
from healthread.gui.session import Session
from healthread.gui.setting_controls import ModelPicker, ReadersPicker
from healthread.gui.theme import apply_theme
from healthread.gui.widgets import STRETCH, Banner, column, label, panel, row
from healthread.gui.write.tab import WriteTab

if TYPE_CHECKING:
    from healthread.gui.library.tab import LibraryTab

TAB_NAMES = WRITE, LIBRARY, TRAIN = ("Write", "Library", "Train")
USUAL_SIZE = QSize(1280, 760)
# Below this width the pickers need the room of their labels.
_ROOMY_WIDTH = 1120


class Tab(Protocol):
    """What the menus ask of whichever tab is in front."""

    def open_files(self) -> None: ...

    def export(self) -> None: ...

    def focus_search(self) -> None: ...

    def forget(self) -> None:
        """Delete what the tab has stored."""

    def shut_down(self) -> bool:
        """False if the user would rather not quit."""


class MainWindow(QMainWindow):
    """Library and Train are built when they are first needed, since start-up time counts."""

    def __init__(self, session: Session, reader: GuardedReader | None = None) -> None:
        super().__init__()
        self.session = session
        self._may_close = False
        self.write = WriteTab(session, reader)
        self._tabs: dict[str, QWidget] = {WRITE: self.write}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.write)
        self.notice = Banner()
        self.tab_bar = QTabBar()
        self.readers, self.model = ReadersPicker(session), ModelPicker(session)
        self.menu_bar = QMenuBar()
        self.setMenuWidget(self._make_header())
        self.menus = Menus(self)
        notices = row(self.notice)
        notices.setContentsMargins(10, 0, 10, 0)
        body = column(notices, self._stack, spacing=6)
        body.setContentsMargins(0, 2, 0, 0)
        body.setStretch(1, 1)
        self.setCentralWidget(panel(body))
        self._apply_theme()  # Last, or Qt styles each widget again whenever it is given a parent.
        self._connect()
        self._restore_size()
        self._show_title()
        self.notice.say(" ".join(session.load_problems), "warning")
        self.write.editor.setFocus()

    @property
    def current_tab(self) -> Tab:
        return cast(Tab, self._stack.currentWidget())

    def tab(self, name: str) -> Tab:
        if name not in self._tabs:
            self._tabs[name] = _build_tab(name, self.session)
            self._stack.addWidget(self._tabs[name])
        return cast(Tab, self._tabs[name])

    def built_tabs(self) -> list[Tab]:
        """Write comes last, so that its draft stays if another tab stops the program quitting."""
        return [self.tab(name) for name in reversed(TAB_NAMES) if name in self._tabs]

    def show_tab(self, name: str) -> Tab:
        tab = self.tab(name)
        self._stack.setCurrentWidget(self._tabs[name])
        self.tab_bar.setCurrentIndex(TAB_NAMES.index(name))
        self.menus.show_state()
        if name == WRITE and not self.tab_bar.hasFocus():
            self.write.editor.setFocus()
        return tab

    def in_write(self, command: Callable[[], object]) -> Callable[[], None]:
        """A command that brings Write to the front first."""

        def run() -> None:
            self.show_tab(WRITE)
            command()

        return run

    def send_to_train(self) -> None:
        document = self.write.document.current()
        self.show_tab(TRAIN)
        self.session.send_to_train.emit(self.write.document.name, document)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.write.files.needs_asking and not self._may_close:
            self.show_tab(WRITE)
            # Qt drops a close that is asked for while this one is still being answered.
            self.write.files.leave(lambda: QTimer.singleShot(0, self, self._close_without_asking))
        elif all(tab.shut_down() for tab in self.built_tabs()):
            self.session.settings.remember("window", _as_text(self.saveGeometry()))
            event.accept()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for each in self._picker_labels:
            each.setVisible(self.width() >= _ROOMY_WIDTH)

    def _close_without_asking(self) -> None:
        self._may_close = True
        self.close()
        self._may_close = False

    def _make_header(self) -> QWidget:
        self.tab_bar.setObjectName("main")
        self.tab_bar.setAccessibleName("Parts of the program")
        self.tab_bar.setUsesScrollButtons(False)
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for name in TAB_NAMES:
            self.tab_bar.addTab(name)
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        readers, model = self._picker_labels = label("Readers", "muted"), label("Model", "muted")
        layout = row(self.menu_bar, self.tab_bar, STRETCH, readers, self.readers, model, self.model)
        layout.insertSpacing(1, 10)
        layout.insertSpacing(6, 6)
        layout.setContentsMargins(4, 0, 10, 0)
        header = QFrame()
        header.setObjectName("header")
        header.setLayout(layout)
        return header

    def _connect(self) -> None:
        session, write = self.session, self.write
        self.tab_bar.currentChanged.connect(lambda index: self.show_tab(TAB_NAMES[index]))
        session.notice.connect(self.notice.say)
        session.show_write.connect(lambda: self.show_tab(WRITE))
        session.open_in_write.connect(self._open_in_write)
        session.tag_library.connect(lambda model: self._show_library().upkeep.tag_with(model))
        session.settings.changed.connect(self._follow_setting)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        write.document.changed.connect(self._show_title)
        write.document.modified.connect(self.setWindowModified)
        write.files.saver.runner.started.connect(self._let_library_follow)
        write.files.library_requested.connect(self._add_to_library)

    def _open_in_write(self, source: str) -> None:
        self.show_tab(WRITE)
        self.write.files.open([str(source)])

    def _add_to_library(self, sources: Sequence[str]) -> None:
        self._show_library().add_sources(sources)

    def _show_library(self) -> "LibraryTab":
        return cast("LibraryTab", self.show_tab(LIBRARY))

    def _let_library_follow(self) -> None:
        """Its tab carries a handout's history over to the name that a rewrite is saved under."""
        from healthread.library.database import library_path

        if library_path().exists():
            self.tab(LIBRARY)

    def _follow_setting(self, name: str) -> None:
        if name == "theme":
            self._apply_theme()

    def _apply_theme(self) -> None:
        apply_theme(cast(QApplication, QApplication.instance()), self.session.settings.theme)

    def _show_title(self) -> None:
        name = self.write.document.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – healthread")
        self.setWindowModified(self.write.document.unsaved)

    def _restore_size(self) -> None:
        stored = self.session.settings.layout.get("window", "")
        if not self.restoreGeometry(QByteArray.fromBase64(stored.encode("ascii", "ignore"))):
            self.resize(USUAL_SIZE)
            fit_screen(self)


def _as_text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def _build_tab(name: str, session: Session) -> QWidget:
    if name == LIBRARY:
        from healthread.gui.library.tab import LibraryTab

        return LibraryTab(session)
    from healthread.gui.train.tab import TrainTab

    return TrainTab(session)
