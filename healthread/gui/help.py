"""The manual and the About box. Both are read from the files that ship with the program."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QLabel, QListWidget, QTextBrowser, QWidget

from healthread import __version__
from healthread.gui.dialogs import Dialog
from healthread.gui.editor.find_bar import FindBar
from healthread.gui.layouts import column, grow, row
from healthread.gui.theme import colours, icon
from healthread.gui.widgets import action, label
from healthread.storage.paths import bundled

FIRST_PAGE = "writing.md"
_PICTURE_WIDTH = 640
_HEADING = re.compile(r"<(h[1-6])>(.*?)</\1>")
_LINK_TO_PAGE = re.compile(r"\]\(([\w/-]+\.md)")


def _to_html(markdown: str) -> str:
    from markdown_it import MarkdownIt

    def with_anchor(heading: re.Match[str]) -> str:
        name = re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading[2]).lower().replace(" ", "-")
        return f'<{heading[1]}><a name="{name}">{heading[2]}</a></{heading[1]}>'

    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    html = html.replace("<table>", '<table cellspacing="0" cellpadding="5">')
    return _HEADING.sub(with_anchor, html)


def manual_pages() -> list[Path]:
    """Every page of the manual, in the order in which its contents page links to them."""
    folder = bundled("docs")
    contents = folder / "README.md"
    linked = _LINK_TO_PAGE.findall(contents.read_text("utf-8")) if contents.exists() else []
    names = dict.fromkeys([FIRST_PAGE, *linked])
    order = {folder / name: rank for rank, name in enumerate(names)}
    pages = (page for page in folder.rglob("*.md") if page != contents)
    return sorted(pages, key=lambda page: (order.get(page, len(order)), page))


def _title(page: Path) -> str:
    return page.read_text("utf-8").partition("\n")[0].lstrip("# ")


class PageView(QTextBrowser):
    """A view of the program's own Markdown files. A web link opens in the user's browser."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(18)
        self.page = Path()
        self.anchorClicked.connect(self._follow)

    def show_page(self, page: Path) -> None:
        self.page = page
        self.show_markdown(page.read_text("utf-8"))

    def show_markdown(self, markdown: str) -> None:
        theme = colours()
        self.document().setDefaultStyleSheet(
            f"table {{ border-collapse: collapse; margin: 8px 0; }} th {{ text-align: left; }}"
            f"td, th {{ border: 1px solid {theme.divider}; }} li {{ margin-bottom: 3px; }}"
            f"pre {{ background: {theme.window}; white-space: pre-wrap; }}"
        )
        self.setHtml(_to_html(markdown))

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        picture = QImage(str(self.page.parent / QUrl(name).path()))
        width = round(_PICTURE_WIDTH * self.devicePixelRatioF())
        if picture.width() > width:
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(max(picture.width() / _PICTURE_WIDTH, 1))
        return picture

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
            return
        page = (self.page.parent / link.path()).resolve()
        if page.suffix == ".md" and page.is_file():
            self.show_page(page)
        if link.hasFragment():
            self.scrollToAnchor(link.fragment())


class HelpWindow(Dialog):
    """The manual, with its contents beside the page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "healthread manual", size=(960, 620))
        self._pages = manual_pages()
        self.view = PageView("Page of the manual")
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages of the manual")
        self.contents.setWordWrap(True)
        self.contents.setFixedWidth(210)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([_title(page) for page in self._pages])
        self.contents.currentRowChanged.connect(self._turn_to)
        self.view.textChanged.connect(self._select_shown_page)
        find_bar = FindBar(self.view)
        self.addAction(action(self, "Find", find_bar.open, QKeySequence.StandardKey.Find))
        self.setLayout(row(self.contents, column(find_bar, self.view), margin=12))

    def open_page(self, name: str) -> None:
        self.view.show_page(bundled("docs", name))
        self.bring_to_front()

    def _turn_to(self, index: int) -> None:
        if self._pages[index] != self.view.page:
            self.view.show_page(self._pages[index])

    def _select_shown_page(self) -> None:
        if self.view.page in self._pages:
            self.contents.setCurrentRow(self._pages.index(self.view.page))


class AboutDialog(Dialog):
    """The version, the credits and the licence."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About healthread", size=(760, 560))
        picture = QLabel()
        picture.setPixmap(icon("healthread").pixmap(56))
        summary = (
            "Checks how easy health texts are to read. It works offline. "
            "It checks wording, not medical facts."
        )
        heading = column(
            label(f"healthread {__version__}", "title"), label(summary, wrap=True), spacing=2
        )
        top = row(picture, grow(heading), spacing=14)
        self.credits = PageView("Credits and licences")
        notices, licence = (bundled(name).read_text("utf-8") for name in ("NOTICES.md", "LICENSE"))
        self.credits.page = bundled("NOTICES.md")
        self.credits.show_markdown(f"{notices}\n\n# Licence of healthread\n\n{licence}")
        answers = self.answers("Close", leave="")
        self.setLayout(column(top, self.credits, answers, spacing=12, margin=18))
