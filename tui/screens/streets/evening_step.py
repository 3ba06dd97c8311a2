"""The base of the steps that a warband takes in the town after a battle."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say
from tui.actions import Command
from tui.widgets.lines import Line
from tui.widgets.page import Label

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class Step:
    """It lasts only while it is in view, and holds ids, not objects."""

    has_pointers_beside = True

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.voice = desk.app.voice

    @property
    def title(self) -> Label:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def note(self) -> str:
        return ""


def roll_commands(
    action: str, roll: Callable[[bool | None], object], why: Say | None, label: Say | None = None
) -> list[Command]:
    """A roll by the player's own setting, and the same with real dice just this once."""
    return [
        Command(action, partial(roll, None), why, label),
        Command("type_roll", partial(roll, True), why, shown=False),
    ]
