"""The Town tab: the map, and the sections for what a warband does between battles."""

from typing import TYPE_CHECKING

from domain.core.say import say
from tui.actions import Command
from tui.screens.shell.sectioned_tab import Section, SectionedTab
from tui.screens.streets.captives import Captives
from tui.screens.streets.evening import Evening
from tui.screens.streets.hideout import Hideout
from tui.screens.streets.surgeon import Surgeon
from tui.screens.streets.town_map import TownMap
from tui.widgets.lines import Line
from tui.widgets.page import titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class TownScreen(SectionedTab):
    title = titled("keys.tab_town")
    help = say("town_tab.help")

    def __init__(self, desk: "Desk") -> None:
        sections: dict[str, Section] = {
            "map": TownMap(desk),
            "evening": Evening(desk),
            "hideout": Hideout(desk),
            "captives": Captives(desk),
            "surgeon": Surgeon(desk),
        }
        super().__init__(desk, "town_tab", sections)

    def arrive(self, section: str) -> None:
        """The evening comes first while it lasts, and then gives way to the map."""
        if not section and self.desk.band.abroad:
            section = "evening"
        to_map = self._open == "evening" or self.desk.next_step.place == "town"
        super().arrive(section or ("map" if to_map else ""))

    def heading(self, width: int) -> list[Line]:
        return []

    def shared_commands(self) -> list[Command]:
        return []
