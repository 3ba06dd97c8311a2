"""The base of everything that fills the screen or opens over it."""

from typing import TYPE_CHECKING, Any, TypeAlias

from textual.app import ComposeResult
from textual.screen import ModalScreen, Screen

from data.words.voice import Voice
from domain.core.say import Say, say
from tui.actions import Command, Key, key_of
from tui.widgets.canvas import Canvas
from tui.widgets.lines import Line
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp

Label: TypeAlias = Say | str  # A message, or the player's own text.


def titled(message: str) -> Any:
    """A class's `title`. Ours is a message, where Textual's, which no page shows, is text."""
    return say(message)


class Page(Screen[None]):
    """Holds `Say` values and words them only in `draw`, so a change of language retells it."""

    dialog = False  # Drawn in a box over the page under it, as high as what it draws.
    dialog_width = 60
    stays_open = False  # Over whichever tab an order leads to.
    title: Label = ""  # type: ignore[assignment]  # Heads a dialog's box, and the help.
    help: Say | None = None

    def __init__(self, app: "PageApp") -> None:
        self._host = app
        super().__init__()
        vars(self).pop("title", None)  # Textual's blank one would hide that of the class.
        self.canvas = Canvas(lambda: app.redraw())

    def compose(self) -> ComposeResult:
        yield self.canvas

    @property
    def app(self) -> "PageApp":  # type: ignore[override]
        return self._host

    @property
    def is_kept(self) -> bool:
        """Whether it may be opened again after it has been closed."""
        return False

    @property
    def is_typing(self) -> bool:
        """Whether keys are text here, rather than commands."""
        return self.wants(key_of("1"))

    @property
    def voice(self) -> Voice:
        return self.app.voice

    def draw(self, width: int, height: int) -> list[Line]:
        """The body. The app adds the notice and the footer, and cuts what does not fit."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        """What works here, most useful first: keys, footer, help and palette all read this."""
        return []

    def side_roles(self) -> tuple[str, str] | None:
        """The warbands' colours that `side1` and `side2` stand for, here and in its dialogs."""
        return None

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


class Dialog(Page, ModalScreen[None]):
    dialog = True
