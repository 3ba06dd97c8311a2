"""The warband's dead, the latest first."""

from typing import TYPE_CHECKING

from domain.core.say import say
from domain.state.fighter import Fighter
from tui.actions import Command
from tui.screens.camp.fighter import FighterPage
from tui.screens.camp.fighter_pane import card_box, pane_width
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, beside, box, table
from tui.widgets.lines import Line, line, wrap
from tui.widgets.page import Page, titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class GraveyardPage(Page):
    title = titled("keys.graveyard")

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
        right = pane_width(width)
        left = width - right
        columns = [
            Column(voice("roster.name"), flex=True),
            Column(voice("roster.graveyard.when"), align="right"),
        ]
        heading, *rows = table(columns, [(f.name, str(f.died_in or "-")) for f in dead], left - 6)
        lines = [line("  ", heading), *self.cursor.draw(rows, left - 4, height - 3)]
        card = card_box(self.desk, dead[self.cursor.index], right, height)
        return beside((box(lines, left, height, title, self.cursor.hint), left), (card, right))
