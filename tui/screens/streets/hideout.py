"""The hideout: its rooms, what each does and what it costs."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import term, worded
from domain.orders.streets.round_in_town import Build
from domain.streets import parts
from domain.streets.districts import perk_lines
from tui.actions import Command
from tui.screens.shell.league_panels import league_panels
from tui.screens.shell.sectioned_tab import Section
from tui.screens.streets.town_panels import books_panel, rooms_panel, town_panels
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.panels import NARROW, above, stack, striped, with_side

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ABOUT_LINES = 4


class Hideout(Section):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(desk.rules.pack.rooms))

    @property
    def is_shown(self) -> bool:
        return parts.UPKEEP in self.desk.campaign.town and bool(self.desk.rules.pack.rooms)

    @property
    def _order(self) -> Build:
        return Build(self.desk.warband, list(self.desk.rules.pack.rooms)[self.cursor.index])

    def commands(self) -> list[Command]:
        build = partial(self.desk.give, self._order)
        return [Command("build", build, self.desk.refusal(self._order)), *self.cursor.commands()]

    def draw(self, width: int, height: int) -> list[Line]:
        needed = len(self.desk.rules.pack.rooms) + 4 + _ABOUT_LINES
        return with_side(
            partial(above, self._rooms, needed, self._town), self._means, width, height
        )

    def _town(self, width: int, height: int) -> list[Line]:
        return stack(town_panels(self.desk, width - 4), width, height)

    def _means(self, width: int, height: int) -> list[Line]:
        desk, inner = self.desk, width - 4
        panels = [books_panel(desk, inner), rooms_panel(desk, inner), *league_panels(desk, inner)]
        return stack(panels, width, height)

    def _rooms(self, width: int, height: int) -> list[Line]:
        desk, voice, inner = self.desk, self.desk.app.voice, width - 4
        rooms = desk.rules.pack.rooms
        columns = [
            Column(voice("evening.hideout.room")),
            Column(voice("evening.hideout.gives"), flex=True),
            Column(voice("evening.hideout.price"), align="right"),
        ]
        heading, *rows = table(columns, list(map(self._row, rooms)), inner - 2, gap=2)
        about = self._about(inner)
        room = min(height - 4 - max(len(about), _ABOUT_LINES), len(rows))
        listed = fill(self.cursor.draw(striped(rows, inner - 2), inner, room), room)
        inside = [line("  ", heading), *listed, rule(inner), *about]
        built = sum(key in desk.band.rooms for key in rooms)
        title = voice("evening.hideout.title", built=built, of=len(rooms))
        return box(inside, width, height, title, self.cursor.hint)

    def _row(self, key: str) -> list[Cell]:
        desk, voice = self.desk, self.desk.app.voice
        room, name = desk.rules.pack.rooms[key], voice(term("rooms", key))
        gives = voice.value(perk_lines(room.perks))
        if key in desk.band.rooms:
            return [Span(text, "good") for text in (name, gives, voice("evening.hideout.built"))]
        if desk.refusal(Build(desk.warband, key)):
            return [Span(text, "dim") for text in (f"({name})", gives, str(room.price))]
        return [name, Span(gives, "info"), Span(str(room.price), "figure")]

    def _about(self, width: int) -> list[Line]:
        desk, voice, key = self.desk, self.desk.app.voice, self._order.room
        room, coins = desk.rules.pack.rooms[key], desk.band.treasury
        name = Span(voice(term("rooms", key)) + ". ", "title")
        state = Span(voice("market.round.treasury", old=coins, new=coins - room.price), "title")
        if key in desk.band.rooms:
            state = Span(voice("evening.hideout.yours"), "good")
        elif why := desk.refusal(self._order):
            state = Span(voice(why), "bad")
        rows = wrap(line(name, voice(worded(room.text))), width)
        if len(room.perks) > 1 or width < NARROW:  # The list has no room for the whole.
            rows += wrap(voice("evening.hideout.effect", gives=perk_lines(room.perks)), width)
        return [*fill(rows, max(len(rows), 2)), *wrap(state, width)]
