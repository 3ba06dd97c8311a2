"""What a thing named in the rule pack does, in the pack's own words."""

from typing import TYPE_CHECKING

from domain.core.say import Say
from tui.widgets.lines import Line, Span, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def about(desk: "Desk", name: Say) -> str:
    """Empty if the name is not a `term`, or the pack says nothing of it."""
    voice, rules = desk.app.voice, desk.rules
    kind, _, key = name.id.partition(":")
    entry = rules.pack.entry(kind, key)
    if entry is None:
        return ""
    figures = voice.value(rules.sheets.explain(kind, key))
    return ". ".join(filter(None, (figures, entry.text.in_language(voice.language))))


def entry_lines(desk: "Desk", name: Say, width: int) -> list[Line]:
    """The name, and under it what the thing does."""
    text = about(desk, name)
    return wrap(Span(desk.app.voice(name), "title"), width) + (wrap(text, width) if text else [])
