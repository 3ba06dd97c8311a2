"""One fighter's whole page: his card, what each thing on it does, his notes and his career."""

from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.state.fighter import Fighter
from domain.streets.story import known_as
from tui.actions import Command
from tui.screens.camp.fighter_actions import fighter_commands, undo_commands
from tui.screens.camp.fighter_pane import full_card
from tui.screens.shell.entry_meanings import about
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_CAREER_LINES = 200
_IN_FOOTER = ("equip", "edit_fighter", "notes")


class FighterPage(Reader):
    help = say("roster.page.help")

    def __init__(self, desk: "Desk", fighter_id: int) -> None:
        super().__init__(desk.app, "", self._sections)
        self.desk = desk
        self.fighter_id = fighter_id
        self._revision = desk.session.revision

    @property
    def fighter(self) -> Fighter:
        return self.desk.campaign.fighter(self.fighter_id)

    def commands(self) -> list[Command]:
        own = fighter_commands(self.desk, self.fighter_id)
        return [
            *(c._replace(shown=c.action in _IN_FOOTER and not c.refusal) for c in own),
            Command("back", self.app.back),
            *undo_commands(self.desk, self.fighter_id),
            *(command._replace(shown=False) for command in super().commands()),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        if self._revision != self.desk.session.revision:
            self._revision = self.desk.session.revision
            self.shown()
        self.title = self.voice.value(known_as(self.fighter))
        return super().draw(width, height)

    def _sections(self, width: int) -> list[Line]:
        fighter = self.fighter
        gear = [term("gear", kind) for kind in dict.fromkeys(fighter.kinds)]
        sections = {
            "traits": self._explained(self._traits(), width),
            "gear": self._explained(gear, width),
            "notes": wrap(fighter.notes, width) if fighter.notes else [],
            "career": self._career(width),
        }
        rows = full_card(self.desk, fighter, width)
        for section, lines in sections.items():
            if lines:
                rows += [rule(width, Span(self.voice(f"roster.page.{section}"), "title")), *lines]
        return rows

    def _traits(self) -> list[Say]:
        """Whatever his sheet lists by name, such as edges and spells."""
        lists = (f for f in self.desk.rules.sheets.form(self.fighter) if f.kind == "many")
        return [name for field in lists for key, name in field.choices if key in field.value]

    def _explained(self, names: list[Say], width: int) -> list[Line]:
        rows = []
        for name in names:
            text = about(self.desk, name)
            rows += wrap(line(Span(self.voice(name), "title"), text and f": {text}"), width, 2)
        return rows

    def _career(self, width: int) -> list[Line]:
        journal = self.desk.session.journal(
            fighter=self.fighter_id, career=True, live=True, limit=_CAREER_LINES
        )
        return [row for one in journal for row in wrap(self.voice(one.event.say), width, 2)]
