"""The picker of theme and motion. The whole screen wears the theme under the cursor."""

from typing import TYPE_CHECKING

from domain.core.say import say
from domain.state.banners import SIGNS
from tui.actions import Command
from tui.widgets.cursor import Cursor
from tui.widgets.layout import beside, fill, gauge, rule
from tui.widgets.line_chart import sparkline
from tui.widgets.lines import Line, Span, backed, fit, line, styled, wrap
from tui.widgets.page import Dialog, titled
from tui.widgets.palettes import TERMINAL, THEMES
from tui.widgets.theme import BAND_ROLES

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp

_NAMES = tuple(THEMES)
_LIST_WIDTH = 18
_FIGHTERS = (("first", 0.8, "good"), ("second", 0.6, "warn"), ("third", 0.2, "bad"))
_STREET = ("##..%%...~~..,..#", "#.M....,.~~.g..^#")
_ON_THE_STREET = {
    "#": "wall",
    ".": "ground",
    "%": "wood",
    "~": "water",
    ",": "rubble",
    "^": "fire",
    "M": "side1",
    "g": "side2",
}


class LooksDialog(Dialog):
    title = titled("keys.looks")
    help = say("looks.help")
    dialog_width = 60
    stays_open = True  # Or another player's order could leave a theme on that was only tried.

    def __init__(self, app: "PageApp") -> None:
        super().__init__(app)
        self._before = app.theme
        self._motion = app.motion
        self.cursor = Cursor(
            lambda: len(_NAMES), _NAMES.index(app.theme) if app.theme in THEMES else 0
        )

    def settled(self) -> None:
        self.app.wear(_NAMES[self.cursor.index])

    def commands(self) -> list[Command]:
        return [
            Command("choose", self._keep, label=say("looks.keep")),
            Command("mark", self._switch_motion, label=say("looks.motion")),
            Command("back", self._leave),
            Command("looks", self._leave, shown=False),
            *self.cursor.commands(),
        ]

    def _switch_motion(self) -> None:
        self._motion = not self._motion

    def _keep(self) -> None:
        self.app.motion = self._motion
        self.app.back()
        self.app.on_looks()

    def _leave(self) -> None:
        self.app.wear(self._before)
        self.app.back()

    def draw(self, width: int, height: int) -> list[Line]:
        voice, rest = self.voice, width - _LIST_WIDTH - 2
        names = [line(voice(f"looks.theme.{name}")) for name in _NAMES]
        listed = self.cursor.draw(names, _LIST_WIDTH, len(names))
        motion = line(
            Span("[x] " if self._motion else "[ ] ", "key"),
            voice("looks.motion") + "  ",
            Span(voice("looks.motion_on" if self._motion else "looks.motion_off"), "dim"),
        )
        panes = beside((listed, _LIST_WIDTH), (self._sample(rest), rest), gap=2)
        return [*panes, [], *fill(wrap(self._about(), width), 2), rule(width), motion]

    def _about(self) -> Span:
        name = _NAMES[self.cursor.index]
        if self.app.no_color:
            return Span(self.voice("looks.no_colour"), "warn")
        if not self.app.has_themes and name != TERMINAL.name:
            return Span(self.voice("looks.few_colours"), "warn")
        return Span(self.voice(f"looks.about.{name}"), "dim")

    def _sample(self, width: int) -> list[Line]:
        fighters = [
            line(
                fit(self.voice(f"looks.sample.{name}"), 7),
                Span("d8 ", "figure"),
                gauge(share, 10, "info"),
                " ",
                Span(self.voice(f"looks.sample.{state}"), state),
            )
            for name, share, state in _FIGHTERS
        ]
        street = []
        for row in _STREET:
            tiles = [Span(f"{symbol} ", _ON_THE_STREET[symbol]) for symbol in row]
            street.append(
                line(tiles[:2], styled(tiles[2:5], "reach"), tiles[5:11])
                + line(styled(tiles[11:14], "threat"), tiles[14:])
            )
        signs = [
            Span(f"{sign} ", role) for sign, role in zip(SIGNS.values(), BAND_ROLES, strict=True)
        ]
        rows = [*fighters, [], *street, [], line(signs, sparkline(range(9), 9))]
        return [backed(fit(line(" ", row), width), "page") for row in rows]
