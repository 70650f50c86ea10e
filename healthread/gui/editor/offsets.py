"""The one conversion between Qt's UTF-16 units and Python's code points."""

from bisect import bisect_left


def to_units(text: str, index: int) -> int:
    """Qt's position for code point `index` of `text`."""
    if text.isascii():
        return index
    return len(text[:index].encode("utf-16-le", "surrogatepass")) // 2


def to_index(text: str, units: int) -> int:
    """The code point of `text` at Qt's position `units`."""
    if text.isascii():
        return units
    head = text[:units].encode("utf-16-le", "surrogatepass")[: 2 * units]
    return len(head.decode("utf-16-le", "surrogatepass"))


def shared_start(first: str, second: str) -> int:
    """How many code points two texts have in common at their start."""
    most = min(len(first), len(second))
    return bisect_left(range(most), True, key=lambda n: first[: n + 1] != second[: n + 1])
