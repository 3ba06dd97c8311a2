"""The league's settings: points, the season's length, income, XP, seats' rights, the town."""

from functools import partial

from domain.core.say import BadInput, say
from domain.league.settings import MOST, figures
from domain.orders.rounds import SetLeague, setting_name
from domain.orders.seats import RIGHTS, SetSeatRight
from domain.streets.parts import PARTS
from saves.play.town_switch import town_switch
from tui.actions import Command
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.open_campaign import Desk
from tui.screens.shell.places import tabs_of
from tui.widgets.dialogs import Ask
from tui.widgets.layout import Column
from tui.widgets.lines import Cell
from tui.widgets.page import titled

_TOWN = "town"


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
    def _switches(self) -> tuple[str, ...]:
        return (_TOWN, *PARTS) if self.desk.rules.make_townsfolk else ()

    @property
    def current(self) -> str:
        return [*self._figures, *RIGHTS, *self._switches][self.cursor.index]

    def count(self) -> int:
        return len(self._figures) + len(RIGHTS) + len(self._switches)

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
        plain: list[list[Cell]] = [[voice(name), value] for name, value in rows]
        return plain + [self._row(switch) for switch in self._switches]

    def _row(self, switch: str) -> list[Cell]:
        voice, on = self.voice, self.desk.campaign.town
        name, is_on = voice("town_map.settings.town"), bool(on)
        if switch != _TOWN:
            name, is_on = "  " + voice(f"streets.part.{switch}"), switch in on
        return [name, voice("town_map.settings.on" if is_on else "town_map.settings.off")]

    def about(self) -> Cell:
        if self.current in self._switches:
            return self.voice(f"town_map.settings.about.{self.current}")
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
        if key in self._switches:
            self._switch(key)
            return
        if key in RIGHTS:
            self.desk.give(SetSeatRight(0, key, key not in self.desk.campaign.seat_rights))
            return
        now = str(self._figures[key])
        self.app.open(Ask(self.app, setting_name(key), partial(self._set, key), now, limit=9))

    def _switch(self, key: str) -> None:
        desk, on = self.desk, set(self.desk.campaign.town)
        wanted = on ^ {key} if key != _TOWN else set() if on else set(PARTS)
        desk.give(town_switch(desk.campaign, desk.rules, [one for one in PARTS if one in wanted]))
        if desk.tab not in tabs_of(desk.campaign):  # It was the tab under this page.
            desk.show()
            self.app.open(self)

    def _set(self, key: str, typed: str) -> None:
        if not typed.isdecimal():
            least = int(key == "season.battles")
            raise BadInput("core.bad_number", answer=typed, low=least, high=MOST)
        if int(typed) != self._figures[key]:
            self.desk.give(SetLeague(0, {key: int(typed)}))
