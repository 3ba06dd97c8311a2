"""The town's map, from which battles are chosen."""

from domain.core.say import term
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.lines import Line, line


class TownMap(Section):
    def draw(self, width: int, height: int) -> list[Line]:
        voice = self.desk.app.voice
        return [line(" ", voice(term("districts", key))) for key in self.desk.rules.pack.districts]
