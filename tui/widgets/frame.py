"""The whole screen: a page, the dialog over it, the notice and the footer."""

from typing import TYPE_CHECKING, NamedTuple

from domain.core.say import Say
from tui.actions import Command, key_of
from tui.widgets import glyphs
from tui.widgets.layout import box, fill, raised
from tui.widgets.lines import Line, Span, backed, clip, fit, line, styled, width_of, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import Page

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp

NOTICE_LINES = 3
NAME_ROOM = 48


class Notice(NamedTuple):
    message: Say
    error: bool


def key_label(page: Page, command: Command) -> str:
    """The first of a command's keys that the page does not take as text; empty if none."""
    name = next((key for key in command.keys if not page.wants(key_of(key))), "")
    arrows = {"up": glyphs.UP, "down": glyphs.DOWN, "left": glyphs.LEFT, "right": glyphs.RIGHT}
    return (arrows | {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}).get(name, name)


def footer(page: Page, commands: list[Command], width: int) -> Line:
    """As many commands as fit, in the page's order, and help at the far end."""

    def entry(command: Command) -> Line:
        key, name = key_label(page, command), page.voice(command.name)
        if command.refusal:
            return [Span(f" {key} {name} ", "dim")] if key else []
        return line(" ", Span(key, "key"), f" {name} ") if key else []

    last = line(*(entry(command) for command in commands if command.action == "help"))
    row: Line = []
    room = width - width_of(last)
    for command in commands:
        if command.shown and command.action != "help":
            part = entry(command)
            room -= width_of(part)
            if room < 0:
                break
            row += part
    return line(fit(row, width - width_of(last)), last)


def _body(pages: list[Page], width: int, height: int) -> list[Line]:
    base = next((page for page in reversed(pages) if not page.dialog), None)
    body = fill(base.draw(width, height) if base else [], height)
    top = pages[-1]
    if not top.dialog:
        return body
    outer = min(top.dialog_width, width)
    inside = top.draw(outer - 4, height - 2)[: height - 2]
    boxed = box(inside, outer, title=top.voice.value(top.title), note=top.note())
    return raised(boxed, body, width, height)


def _notice(app: "PageApp", width: int) -> list[Line]:
    if app.notice is None:
        return [[]]
    mark, role = ("! ", "error") if app.notice.error else ("", "title")
    text = app.voice(with_short_names(app.notice.message, NAME_ROOM))
    rows = wrap(mark + text, width - 2, indent=len(mark))
    if len(rows) > NOTICE_LINES:
        rest = (line(row, " ") for row in rows[NOTICE_LINES - 1 :])
        rows[NOTICE_LINES - 1 :] = [clip(line(*rest), width - 2)]
    return [line(" ", styled(row, role)) for row in rows]


def frame(app: "PageApp", width: int, height: int) -> list[Line]:
    body = _body(app.pages, width, height - 2)
    notice = _notice(app, width)
    keys = backed(footer(app.page, app.commands(), width), "bar")
    return [*body[: height - 1 - len(notice)], *notice, keys]
