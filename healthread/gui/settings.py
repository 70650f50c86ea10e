"""What the window remembers between runs. Each setting is declared once, in `Settings`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from healthread.analysis.options import TARGET_FORMULAS, TARGET_GRADES
from healthread.readability.counts import COUNTING_RULES
from healthread.storage.errors import HealthreadError
from healthread.storage.formats import Format
from healthread.storage.json_store import set_aside
from healthread.storage.paths import data_dir

SETTINGS_FORMAT = Format("healthread-settings", 1, "settings")

T = TypeVar("T")


class Setting(Generic[T]):
    """One stored value. A stored value of the wrong type or range reads as the default."""

    def __init__(self, default: T, allowed: Callable[[T], bool] = lambda _: True) -> None:
        self.default = default
        self.allowed = allowed

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, settings: "Settings", owner: type) -> T:
        value: T = settings.stored.get(self.name, self.default)
        return value if type(value) is type(self.default) and self.allowed(value) else self.default

    def __set__(self, settings: "Settings", value: T) -> None:
        if value != self.__get__(settings, Settings):
            settings.store(self.name, value)


def _all_text(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)


class Settings(QObject):
    """Assigning to a setting saves it at once. Lists and dictionaries are replaced, not edited."""

    changed = Signal(str)
    save_failed = Signal(str)

    target_grade = Setting(6, lambda grade: grade in TARGET_GRADES)
    formula = Setting("flesch_kincaid", lambda name: name in TARGET_FORMULAS)
    count = Setting("prose", lambda rule: rule in COUNTING_RULES)
    model = Setting("")
    keyword_ranker = Setting("learned")
    checks_off = Setting[list[str]]([], _all_text)
    approved_only = Setting(False)
    skip_kept = Setting(False)

    show_terms = Setting(True)
    show_checks = Setting(True)
    show_keywords = Setting(True)
    show_hardest = Setting(False)
    show_skipped = Setting(False)
    theme = Setting("system", lambda name: name in ("system", "light", "dark"))
    zoom = Setting(100, lambda percent: 50 <= percent <= 300)

    recent_files = Setting[list[str]]([], _all_text)
    last_folder = Setting("")
    layout = Setting[dict[str, str]]({}, lambda states: _all_text(states.values()))

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.path = path or data_dir() / "settings.json"
        self.load_problem = ""
        self.stored: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}
        try:
            self.stored = self._read()
        except HealthreadError:
            problem = "Your settings could not be read, so the usual ones are in use."
            self.load_problem = f"{problem} {set_aside(self.path)}"

    def remember(self, part: str, state: str) -> None:
        """Keep the size or state of one part of the window, to be read from `layout`."""
        self.layout = {**self.layout, part: state}

    def store(self, name: str, value: object) -> None:
        was_failing = bool(self._unsaved)
        self.stored[name] = self._unsaved[name] = value
        on_disk = self.stored
        with suppress(HealthreadError):  # A second copy of the program may have saved since.
            on_disk = self._read()
        try:
            SETTINGS_FORMAT.save_json(self.path, {"values": on_disk | self._unsaved})
            self._unsaved = {}
        except HealthreadError as error:
            if not was_failing:
                self.save_failed.emit(f"Your settings will last only until you quit. {error}")
        self.changed.emit(name)

    def forget(self, name: str) -> bool:
        """Put one setting back to its default. False if it had that already."""
        default = vars(Settings)[name].default
        differs: bool = getattr(self, name) != default
        setattr(self, name, default)
        return differs

    def reset(self) -> None:
        """Go back to the defaults."""
        SETTINGS_FORMAT.save_json(self.path, {"values": {}})
        names, self.stored, self._unsaved = list(self.stored), {}, {}
        for name in names:
            self.changed.emit(name)

    def _read(self) -> dict[str, Any]:
        try:
            if not self.path.exists():
                return {}
        except OSError as error:
            raise SETTINGS_FORMAT.damaged(self.path) from error
        values = SETTINGS_FORMAT.load_json(self.path).get("values")
        if not isinstance(values, dict):
            raise SETTINGS_FORMAT.damaged(self.path)
        return values
