"""The base of everything that fills the screen or opens over it."""

from typing import TYPE_CHECKING, TypeAlias

from data.words.voice import Voice
from domain.core.say import Say
from tui.actions import Command, Key
from tui.widgets.lines import Line
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.app import WarbandApp

Label: TypeAlias = Say | str  # A message, or the player's own text.


class Page:
    """Holds `Say` values and words them only in `draw`, so a change of language retells it."""

    dialog = False  # Drawn in a box over the page under it, as high as what it draws.
    dialog_width = 60
    title: Label = ""  # Heads a dialog's box, and the page's help.
    help: Say | None = None

    def __init__(self, app: "WarbandApp") -> None:
        self.app = app

    @property
    def voice(self) -> Voice:
        return self.app.voice

    def draw(self, width: int, height: int) -> list[Line]:
        """The body. The app adds the notice and the footer, and cuts what does not fit."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        """What works here, most useful first: keys, footer, help and palette all read this."""
        return []

    def shown(self) -> None:
        """Called whenever the page comes to the top: when opened, and on each return to it."""

    def settled(self) -> None:
        """Called on the top page after every key and timer, before it is drawn."""

    def note(self) -> str:
        """A few words for the bottom edge of a dialog's box. Asked for after `draw`."""
        return ""

    @property
    def unsaved(self) -> bool:
        """Whether quitting would lose something that the player typed."""
        return False

    def focused_field(self) -> TextField | None:
        return None

    def wants(self, key: Key) -> bool:
        """Whether the key goes to `take` instead of the commands. It must change nothing."""
        field = self.focused_field()
        return field is not None and field.wants(key)

    def take(self, key: Key) -> None:
        if field := self.focused_field():
            field.take(key)

    def paste(self, text: str) -> None:
        if field := self.focused_field():
            field.insert(text)
