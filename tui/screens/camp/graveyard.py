"""The warband's dead, the latest first."""

from typing import TYPE_CHECKING

from domain.core.say import say
from domain.state.fighter import Fighter
from tui.actions import Command
from tui.screens.camp.fighter import FighterPage
from tui.screens.camp.fighter_pane import card_box, pane_width
from tui.screens.camp.life import career_lines, read_life, summary_lines, xp_chart
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, beside, box, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.page import Page, titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_TWO_COLUMNS, _THREE_COLUMNS = 80, 110


class GraveyardPage(Page):
    title = titled("keys.graveyard")
    help = say("life.grave.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.cursor = Cursor(lambda: len(self.dead))

    @property
    def dead(self) -> list[Fighter]:
        dead = self.desk.campaign.graveyard(self.desk.warband)
        return sorted(dead, key=lambda fighter: -fighter.died_in)

    def commands(self) -> list[Command]:
        travel = [Command("undo", self.desk.undo), Command("redo", self.desk.redo, shown=False)]
        if not self.dead:
            return travel
        career = Command("open", self._open, label=say("roster.page.career"))
        return [career, Command("correct", self._correct), *travel, *self.cursor.commands()]

    def _correct(self) -> None:
        self.desk.open("correct_fighter", self.dead[self.cursor.index].id)

    def _open(self) -> None:
        self.app.open(FighterPage(self.desk, self.dead[self.cursor.index].id))

    def draw(self, width: int, height: int) -> list[Line]:
        voice, dead, title = self.voice, self.dead, self.voice.value(self.title)
        if not dead:
            return box(wrap(voice("roster.graveyard.empty"), width - 4), width, height, title)
        desk, one = self.desk, dead[self.cursor.index]
        listed = min(len(dead) + 3, height // 2)
        if width < _TWO_COLUMNS:
            return self._list(width, listed) + self._career(one, width, height - listed)
        right = pane_width(width) if width < _THREE_COLUMNS else width // 3
        card = (card_box(desk, one, right, height), right)
        if width < _THREE_COLUMNS:
            left = width - right
            stacked = self._list(left, listed) + self._career(one, left, height - listed)
            return beside((stacked, left), card)
        left = width - 2 * right
        stacked = self._list(left, listed) + self._record(one, left, height - listed)
        return beside((stacked, left), card, (self._career(one, right, height), right))

    def _list(self, width: int, height: int) -> list[Line]:
        heading, *rows = self.desk.cached(("graves", width), lambda: self._table(width - 6))
        lines = [line("  ", heading), *self.cursor.draw(rows, width - 4, height - 3)]
        return box(lines, width, height, self.voice.value(self.title), self.cursor.hint)

    def _table(self, width: int) -> list[Line]:
        figures = ("life.grave.battles", "life.xp", "life.grave.last")
        columns = [Column(self.voice("roster.name"), flex=True)]
        columns += [Column(self.voice(title), align="right") for title in figures]
        rows: list[list[Cell]] = [
            [line(Span("† ", "dim"), f.name), str(f.battles), str(f.xp), str(f.died_in or "-")]
            for f in self.dead
        ]
        return table(columns, rows, width)

    def _career(self, fighter: Fighter, width: int, height: int) -> list[Line]:
        rows = career_lines(self.desk, fighter, width - 4, height - 2)
        return box(rows, width, height, self.voice("life.battles"))

    def _record(self, fighter: Fighter, width: int, height: int) -> list[Line]:
        def drawn() -> list[Line]:
            life = read_life(self.desk, fighter)
            chart = xp_chart(self.voice, life, width - 4, height // 3)
            rows = summary_lines(self.desk, fighter, life, width - 4, chart)
            return box(rows, width, height, self.voice("roster.page.career"))

        return self.desk.cached(("grave's record", fighter.id, width, height), drawn)
