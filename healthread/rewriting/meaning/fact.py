"""One thing that a sentence says and that a rewrite must keep."""

from enum import Enum, auto
from typing import NamedTuple

NOT, IF = ("negation", "not"), ("condition", "if")
UNLESS, UNTIL = ("condition", "unless"), ("condition", "until")
ONLY, EXCEPT = ("restriction", "only"), ("exception", "except")
BEFORE, AFTER = ("order", "before"), ("order", "after")


class Firmness(Enum):
    FIRM = auto()  # Reported when lost, added or changed.
    KEPT = auto()  # Reported when lost or changed.
    FLIP = auto()  # Reported only when it turns into its opposite.


class Fact(NamedTuple):
    """Atoms `first` up to `stop` say `value`. Facts on one `axis` can turn into each other."""

    axis: str
    value: str
    firmness: Firmness
    first: int
    stop: int

    @property
    def meaning(self) -> tuple[str, str]:
        return self.axis, self.value

    @property
    def unit(self) -> str:
        return self.value.partition(" ")[2] if self.value[:1].isdigit() else ""

    @property
    def topic(self) -> str:
        return _TOPICS.get(self.axis, "opposite")


_TOPICS = {
    **dict.fromkeys(("amount", "limit", "per"), "amount"),
    **dict.fromkeys(("duration", "period", "times", "clock", "time of day", "day"), "time"),
    **dict.fromkeys(("condition", "exception", "restriction"), "condition"),
    **dict.fromkeys(("drug", "name", "salt", "release", "action"), "drug"),
    "urgency": "time",
    "negation": "negation",
}
