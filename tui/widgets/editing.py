"""The shell's editing keys, for any text that has a cursor."""

import re
from typing import NamedTuple

_SAME = {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "ctrl+b": "left",
    "ctrl+f": "right",
    "ctrl+d": "delete",
    **dict.fromkeys(("ctrl+left", "alt+left"), "alt+b"),
    **dict.fromkeys(("ctrl+right", "alt+right"), "alt+f"),
    "ctrl+delete": "alt+d",
}
_MOVING = ("left", "right", "home", "end", "alt+b", "alt+f")
# Each cuts from the cursor to where its move would go.
_CUTTING = {
    "backspace": "left",
    "delete": "right",
    "ctrl+u": "line start",
    "ctrl+k": "line end",
    "ctrl+w": "space before",
    "alt+backspace": "alt+b",
    "alt+d": "alt+f",
}
PUT_BACK = "ctrl+y"
EDITING = frozenset({*_SAME, *_MOVING, *_CUTTING, PUT_BACK})
ERASING = frozenset({"backspace", "ctrl+u", "ctrl+w", "alt+backspace"})


class Stops(NamedTuple):
    """Where the arrows, Home and End would go, which depends on how the text is laid out."""

    left: int
    right: int
    home: int
    end: int


class Edited(NamedTuple):
    text: str
    at: int
    cut: str = ""  # For `PUT_BACK`. One erased character is not worth keeping.


def is_cutting(key: str) -> bool:
    return _SAME.get(key, key) in _CUTTING


def edited(text: str, at: int, key: str, stops: Stops) -> Edited:
    key = _SAME.get(key, key)
    to = _place(text, at, _CUTTING.get(key, key), stops)
    if key in _MOVING:
        return Edited(text, to)
    start, end = sorted((at, to))
    cut = "" if key in ("backspace", "delete") else text[start:end]
    return Edited(text[:start] + text[end:], start, cut)


def _place(text: str, at: int, move: str, stops: Stops) -> int:
    if move in Stops._fields:
        return stops[Stops._fields.index(move)]
    ahead = {"alt+f": r"\W*\w*", "line end": r"\n|.*"}
    behind = {"alt+b": r"\W*\w*", "line start": ".*", "space before": r"\s*\S*"}
    if move in ahead:
        return at + _length(ahead[move], text[at:])
    return at - _length(behind[move], text[:at][::-1])


def _length(pattern: str, text: str) -> int:
    found = re.match(pattern, text)
    return found.end() if found else 0
