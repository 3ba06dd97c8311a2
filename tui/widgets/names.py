"""Keeps a long name from pushing the rest of its sentence out of a small space."""

from domain.say import Arg, Say
from tui.widgets.lines import clip, text_of

_NAME_FIELDS = frozenset({"name", "target", "warband", "opponent", "old", "new"})


def with_short_names(message: Say, width: int = 24) -> Say:
    def short(field: str, value: Arg) -> Arg:
        if isinstance(value, Say):
            return with_short_names(value, width)
        if isinstance(value, str) and field in _NAME_FIELDS:
            return text_of(clip(value, width))
        return value

    return Say(message.id, {field: short(field, value) for field, value in message.args.items()})
