"""A fighter's notes, written over as many lines as the player likes."""

from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.roster import KeepNotes
from domain.state.fighter import LONGEST_NOTES, clean_notes
from tui.actions import Command, Key
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import box
from tui.widgets.lines import Line
from tui.widgets.page import Page
from tui.widgets.text_box import TextBox

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class NotesPage(Page):
    """Enter is needed for new lines, so it is Escape that keeps the notes."""

    help = say("roster.notes.help")

    def __init__(self, desk: "Desk", fighter_id: int) -> None:
        super().__init__(desk.app)
        fighter = desk.campaign.fighter(fighter_id)
        self.desk = desk
        self.fighter_id = fighter_id
        self.title = say("roster.notes.title", name=fighter.name)
        self.editor = TextBox(fighter.notes, LONGEST_NOTES)

    @property
    def unsaved(self) -> bool:
        return clean_notes(self.editor.text) != self.desk.campaign.fighter(self.fighter_id).notes

    def wants(self, key: Key) -> bool:
        return self.editor.wants(key)

    def take(self, key: Key) -> None:
        if key.character:
            self.paste(key.character)
        else:
            self.editor.take(key)

    def paste(self, text: str) -> None:
        if not self.editor.insert(text):
            self.app.tell(say("camp.long_notes", most=LONGEST_NOTES), error=True)

    def commands(self) -> list[Command]:
        return [
            Command(
                "back", lambda: self.app.finish(self, self._keep), label=say("roster.notes.keep")
            ),
            Command("discard_notes", self._discard),
        ]

    def _keep(self) -> None:
        if self.unsaved:
            self.desk.give(KeepNotes(self.desk.warband, self.fighter_id, self.editor.text))
            self.app.tell(say("roster.notes.kept"))

    def _discard(self) -> None:
        if self.unsaved:
            self.app.open(Confirm(self.app, say("roster.notes.discard"), self.app.back))
        else:
            self.app.back()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.editor.draw(width - 4, height - 2)
        return box(lines, width, height, self.voice.value(self.title), self.editor.hint)
