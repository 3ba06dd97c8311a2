"""A tab with several sections, of which one is in view."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.orders.engine import Order, Played
from tui.actions import Command
from tui.screens.shell.tab import Tab
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, clip, line, width_of

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class Section:
    help: Say | None = None  # In place of the tab's.

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        return []

    @property
    def is_shown(self) -> bool:
        return True

    def played(self, order: Order, played: Played) -> None:
        """Called when an order is done with this section in view."""


class SectionedTab(Tab):
    """A section's name is `<area>.section.<id>` in the catalogue."""

    def __init__(self, desk: "Desk", area: str, sections: Mapping[str, Section]) -> None:
        super().__init__(desk)
        self._area, self._sections = area, sections
        self._wanted = desk.recall(area)

    @property
    def _shown(self) -> list[str]:
        return [key for key, section in self._sections.items() if section.is_shown]

    @property
    def _open(self) -> str:
        return self._wanted if self._wanted in self._shown else self._shown[0]

    def arrive(self, section: str) -> None:
        if section:
            self.turn_to(section)

    def played(self, order: Order, played: Played) -> None:
        self._sections[self._open].played(order, played)

    def heading(self, width: int) -> list[Line]:
        """What stands above every section."""
        raise NotImplementedError

    def shared_commands(self) -> list[Command]:
        """The keys that work in every section."""
        raise NotImplementedError

    def own_commands(self) -> list[Command]:
        on, back = partial(self._turn, 1), partial(self._turn, -1)
        later, earlier = say("ui.next_section"), say("ui.previous_section")
        own = self._sections[self._open].commands()
        taken = {command.action for command in own}  # A map walks with the side arrows.
        turning = [
            Command("next", on, label=later),
            *self.shared_commands(),
            Command("right", on, label=later, shown=False),
            Command("previous", back, label=earlier, shown=False),
            Command("left", back, label=earlier, shown=False),
        ]
        return [*own, *(command for command in turning if command.action not in taken)]

    def body(self, width: int, height: int) -> list[Line]:
        self.help = self._sections[self._open].help or type(self).help
        top = [*self.heading(width), self._bar(width)]
        return top + self._sections[self._open].draw(width, height - len(top))

    def _bar(self, width: int) -> Line:
        """Where the names do not all fit, those far from the open one give way."""
        keys, at = self._shown, self._shown.index(self._open)
        names = [self.voice(f"{self._area}.section.{key}") for key in keys]
        parts = [
            Span(f"[{name}]", "heading") if n == at else Span(f" {name} ")
            for n, name in enumerate(names)
        ]
        start = next(n for n in range(at + 1) if n == at or width_of(parts[n : at + 2]) < width - 3)
        return clip(line(Span(glyphs.LEFT if start else " ", "dim"), parts[start:]), width)

    def _turn(self, steps: int) -> None:
        keys = self._shown
        self.turn_to(keys[(keys.index(self._open) + steps) % len(keys)])

    def turn_to(self, section: str) -> None:
        self._wanted = section
        self.desk.remember(self._area, section)
