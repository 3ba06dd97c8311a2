"""The two lists of what works on a page: its help, and the palette."""

from typing import TYPE_CHECKING

from domain.core.say import say
from tui.actions import MOVES, Command
from tui.widgets.frame import key_label
from tui.widgets.lines import Line, Span, fit, line, wrap
from tui.widgets.pick import Choice, Pick
from tui.widgets.reader import Reader, paragraph

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp

_KEY_WIDTH = 12


class Help(Reader):
    def commands(self) -> list[Command]:
        return [*super().commands(), Command("help", self.app.back, label=say("ui.close_help"))]


def help_page(app: "PageApp") -> Help:
    page, voice = app.page, app.voice
    commands = sorted(app.commands(), key=lambda command: command.action in MOVES)

    def entry(command: Command, width: int) -> list[Line]:
        key = key_label(page, command)
        if not key and command.keys:
            return []
        words = line(voice(command.name))
        if command.refusal:
            words = [Span(voice("ui.refused", action=command.name, why=command.refusal), "dim")]
        first, *rest = wrap(words, width - _KEY_WIDTH)
        head = fit(Span(key, "key") if key else Span(voice("ui.in_palette"), "dim"), _KEY_WIDTH)
        return [head + first, *(line(" " * _KEY_WIDTH, row) for row in rest)]

    def lines(width: int) -> list[Line]:
        about = [*paragraph(page, page.help, width), []] if page.help else []
        return about + [row for command in commands for row in entry(command, width)]

    title = say("ui.help_for", page=page.title) if page.title else say("keys.help")
    return Help(app, title, lines)


def palette(app: "PageApp") -> Pick[Command]:
    choices = [
        Choice(command.name, command, key_label(app.page, command), command.refusal)
        for command in app.commands()
        if command.action not in MOVES and command.action != "palette"
    ]
    return Pick(app, say("ui.palette"), choices, lambda command: command.run())
