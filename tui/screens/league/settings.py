"""The league's settings: points, the season's length, income, XP, and what seats may do."""

from functools import partial

from domain.core.say import BadInput, say
from domain.league.settings import MOST, figures
from domain.orders.rounds import SetLeague, setting_name
from domain.orders.seats import RIGHTS, SetSeatRight
from tui.actions import Command
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.open_campaign import Desk
from tui.widgets.dialogs import Ask
from tui.widgets.layout import Column
from tui.widgets.lines import Cell
from tui.widgets.page import titled


class SettingsPage(ListPage):
    title = titled("keys.league_settings")
    help = say("rounds.settings.help")
    about_lines = 2

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self.desk = desk

    @property
    def _figures(self) -> dict[str, int]:
        return figures(self.desk.rules.pack, self.desk.campaign.options)

    @property
    def current(self) -> str:
        return [*self._figures, *RIGHTS][self.cursor.index]

    def count(self) -> int:
        return len(self._figures) + len(RIGHTS)

    def columns(self) -> list[Column]:
        setting, value = self.voice("rounds.settings.setting"), self.voice("shell.options.value")
        return [Column(setting, flex=True), Column(value, align="right")]

    def rows(self) -> list[list[Cell]]:
        voice, held = self.voice, self.desk.campaign.seat_rights
        rows = [(setting_name(key), str(value)) for key, value in self._figures.items()]
        rows += [
            (say(f"seats.right.{r}"), voice("seats.allowed" if r in held else "seats.forbidden"))
            for r in RIGHTS
        ]
        return [[voice(name), value] for name, value in rows]

    def about(self) -> Cell:
        if self.current in RIGHTS:
            return self.voice(f"seats.about.{self.current}")
        return self.voice(f"rounds.settings.{self.current.partition('.')[0]}")

    def commands(self) -> list[Command]:
        barred = say("seats.referee_only") if self.desk.session.seat else None
        return [
            Command("choose", self._change, barred, say("ui.change")),
            Command("undo", self.desk.undo),
            Command("redo", self.desk.redo, shown=False),
            *self.cursor.commands(),
        ]

    def _change(self) -> None:
        key = self.current
        if key in RIGHTS:
            self.desk.give(SetSeatRight(0, key, key not in self.desk.campaign.seat_rights))
            return
        now = str(self._figures[key])
        self.app.open(Ask(self.app, setting_name(key), partial(self._set, key), now, limit=9))

    def _set(self, key: str, typed: str) -> None:
        if not typed.isdecimal():
            least = int(key == "season.battles")
            raise BadInput("core.bad_number", answer=typed, low=least, high=MOST)
        if int(typed) != self._figures[key]:
            self.desk.give(SetLeague(0, {key: int(typed)}))
