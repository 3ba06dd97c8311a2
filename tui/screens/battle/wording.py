"""Sentences for narrow places, where a long name must not push out what is said of it."""

from typing import Any

from data.language import Voice
from domain.say import Say
from tui.widgets.lines import Line, Span, clip, text_of, wrap

_NAME_ROOM = 32


def _short(arg: Any) -> Any:
    if isinstance(arg, Say):
        return with_short_names(arg)
    if isinstance(arg, tuple):
        return tuple(_short(item) for item in arg)
    return text_of(clip(arg, _NAME_ROOM)) if isinstance(arg, str) else arg


def with_short_names(message: Say) -> Say:
    names = {key: arg for key, arg in message.args.items() if key in ("name", "target", "warband")}
    nested = {key: arg for key, arg in message.args.items() if isinstance(arg, tuple)}
    short = {key: _short(arg) for key, arg in (names | nested).items()}
    return Say(message.id, {**message.args, **short})


def said(
    voice: Voice, message: Say, width: int, role: str = "plain", indent: int = 0
) -> list[Line]:
    return wrap(Span(voice(with_short_names(message)), role), width, indent)
