"""Keeps a long name from pushing the rest of its sentence out of a small space."""

from typing import Any

from data.words.voice import Voice
from domain.core.say import Say
from tui.widgets.lines import Line, Span, clip, text_of, wrap

_NAME_FIELDS = frozenset({"name", "names", "target", "warband", "opponent", "old", "new"})
_IN_A_PARAGRAPH = 32


def with_short_names(message: Say, width: int = 24) -> Say:
    def short(field: str, value: Any) -> Any:
        if isinstance(value, Say):
            return with_short_names(value, width)
        if isinstance(value, tuple):
            return tuple(short(field, item) for item in value)
        if isinstance(value, str) and field in _NAME_FIELDS:
            return text_of(clip(value, width))
        return value

    return Say(message.id, {field: short(field, value) for field, value in message.args.items()})


def said(
    voice: Voice, message: Say, width: int, role: str = "plain", indent: int = 0
) -> list[Line]:
    """The sentence, wrapped."""
    return wrap(Span(voice(with_short_names(message, _IN_A_PARAGRAPH)), role), width, indent)
