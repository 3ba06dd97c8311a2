"""The town's map, from which battles are chosen."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say, term
from domain.orders.streets.setting_out import ChooseStake
from domain.streets.districts import holders
from tui.actions import Command
from tui.screens.battle.briefing import briefing
from tui.screens.battle.map_view import miniature
from tui.screens.shell.league_panels import league_panels
from tui.screens.shell.sectioned_tab import Section
from tui.screens.streets import district_notes as notes
from tui.screens.streets.agenda import agenda, choose
from tui.screens.streets.agenda_lines import agenda_lines
from tui.screens.streets.chart import Chart
from tui.screens.streets.skylines import LARGE, SMALL
from tui.screens.streets.town_panels import town_panels
from tui.widgets.layout import beside, box, fill, rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.panels import BORDER, NARROW, above, stack
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_MAP_WIDTH, _LEAST_PANE = 80, 32
# The heights from which there is room for pictures, large ones, gaps and captions.
_LOW, _TALL, _AIRY, _GRAND = 16, 25, 29, 38


class TownMap(Section):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._here = ""
        self._placed_for: list[str] = []

    @property
    def here(self) -> str:
        """The cursor goes to what is at stake whenever that changes."""
        districts, at_stake = self.desk.rules.pack.districts, self._at_stake
        if at_stake != self._placed_for:
            self._placed_for, self._here = at_stake, next(iter(at_stake), self._here)
        return self._here if self._here in districts else next(iter(districts))

    @property
    def _at_stake(self) -> list[str]:
        return [one.district for one in agenda(self.desk).stakes if one.district]

    def _walk(self, dx: int, dy: int) -> None:
        """To the nearest that way. House rules may leave holes in the grid."""
        districts = self.desk.rules.pack.districts
        x, y = districts[self.here].at
        ahead = [
            (abs((one.at[0] - x) * dy + (one.at[1] - y) * dx), far, key)
            for key, one in districts.items()
            if (far := (one.at[0] - x) * dx + (one.at[1] - y) * dy) > 0
        ]
        self._here = min(ahead)[-1] if ahead else self.here

    def _next_offer(self) -> None:
        here, offers = self.here, self._at_stake
        self._here = offers[(offers.index(here) + 1) % len(offers) if here in offers else 0]

    def commands(self) -> list[Command]:
        desk, due = self.desk, agenda(self.desk)
        commands = [due.enter(self.here)]
        if due.is_choice:
            commands.append(Command("next_offer", self._next_offer))
        if due.rescue:
            why = desk.refusal(ChooseStake(desk.warband, due.enemy))
            commands.append(Command("rescue_captives", partial(choose, desk, due.enemy), why))
        return [
            *commands,
            Command("about_district", self._read),
            *(Command(way, partial(self._walk, *to), shown=False) for way, to in _WAYS.items()),
        ]

    def _read(self) -> None:
        desk, here = self.desk, self.here

        def text(width: int) -> list[Line]:
            signs = wrap(Span(desk.app.voice("overview.map_signs"), "dim"), width)
            return [*self._particulars(here, width), [], *notes.legend(desk, width), [], *signs]

        desk.app.open(Reader(desk.app, term("districts", here), text))

    def _particulars(self, here: str, width: int) -> list[Line]:
        desk, voice, due = self.desk, self.desk.app.voice, agenda(self.desk)
        rows = notes.in_full(desk, here, width)
        for stake in due.stakes:
            if stake.district == here and (mission := desk.rules.pack.missions.get(stake.mission)):
                sides = [say("field.brief.side", side=side) for side in (1, 2)]
                title = Span(voice(term("missions", stake.mission)), "heading")
                rows += [[], rule(width, title), *briefing(voice, mission, sides, width)]
        return rows

    def draw(self, width: int, height: int) -> list[Line]:
        here = self.here
        return self.desk.cached(
            ("town map", here, width, height), lambda: self._drawn(here, width, height)
        )

    def _chart(self, here: str, width: int, height: int) -> list[Line]:
        desk, due = self.desk, agenda(self.desk)
        badges = {key: notes.badge(desk, band) for key, band in holders(desk.campaign).items()}
        flags = {one.district: f"*{one.gain}" if due.is_choice else "!!" for one in due.stakes}
        chart = Chart(desk.app.voice, desk.rules.pack.districts, badges, flags, here)
        if height >= _GRAND:
            chart = chart._replace(captions={key: notes.boon(desk, key) for key in chart.districts})
        if width < NARROW or height < _LOW:
            return chart.draw(width, 0)
        return chart.draw(width, LARGE if height >= _TALL else SMALL, height >= _AIRY)

    def _drawn(self, here: str, width: int, height: int) -> list[Line]:
        if width < _MAP_WIDTH + _LEAST_PANE:
            return self._stacked(here, width, height)
        pane = max(width // 3, _LEAST_PANE)
        left = width - pane
        return beside(
            (self._main(here, left, height), left), (self._pane(here, pane, height), pane)
        )

    def _stacked(self, here: str, width: int, height: int) -> list[Line]:
        """The legend gets the lines that are spare, and that of the missions if none are."""
        desk, rows = self.desk, self._chart(here, width, height)
        game = agenda_lines(desk, agenda(desk), here, width)
        room = height - len(rows) - len(game) - 1
        about = notes.in_brief(desk, here, width - 2, room)
        needed = len(notes.in_brief(desk, here, width - 2, height)) - 1
        spare = room - min(len(about), needed) if room - len(about) < 2 else room - len(about)
        key = notes.short_legend(desk, width - 2, spare)
        rows += [*_inset(key), rule(width, notes.heading(desk, here)), *_inset(about)]
        return [*fill(rows, height - len(game)), *game]

    def _main(self, here: str, width: int, height: int) -> list[Line]:
        desk, rows = self.desk, self._chart(here, width, height)
        game = agenda_lines(desk, agenda(desk), here, width - 1)
        room = height - len(rows) - len(game)
        panels = town_panels(desk, width - 4)
        if len(panels[0].rows) + BORDER <= room:
            return [*rows, *game, *stack(panels, width, room)]
        key = notes.legend(desk, width - 2)
        if len(key) > room:
            key = notes.short_legend(desk, width - 2, room)
        return [*rows, *game, *_inset(key)]

    def _pane(self, here: str, width: int, height: int) -> list[Line]:
        """With the ground that would be fought on, if there is room for the whole of it."""
        rules, voice = self.desk.rules, self.desk.app.voice
        about = self._particulars(here, width - 4)
        fixed = [one.mission for one in agenda(self.desk).stakes if one.district == here]
        key = next(
            m for m in (*fixed, *rules.pack.districts[here].missions) if m in rules.pack.missions
        )
        board = rules.board(key)
        if len(about) + board.height < height - 2 and board.width <= width - 4:
            about += [[], *miniature(board, rules.pack.missions[key], width - 4, board.height)]
        more = voice("town_map.more") if len(about) > height - 2 else ""
        title = voice(term("districts", here))

        def own(width: int, height: int) -> list[Line]:
            return box(about, width, height, title, more)

        def league(width: int, height: int) -> list[Line]:
            return stack(league_panels(self.desk, width - 4), width, height)

        return above(own, len(about) + BORDER, league, width, height)


def _inset(rows: list[Line]) -> list[Line]:
    return [line(" ", row) for row in rows]
