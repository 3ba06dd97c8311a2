"""The base of a page whose list narrows as the player types."""

from typing import TYPE_CHECKING

from domain.core.say import Say, say
from tui.actions import Key
from tui.widgets.editing import ERASING
from tui.widgets.page import Page
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp


class FilteredPage(Page):
    def __init__(self, app: "PageApp") -> None:
        super().__init__(app)
        self.filter = TextField(limit=40)

    def wants(self, key: Key) -> bool:
        return key.character not in ("", "?", ",") or key.name in ERASING

    def take(self, key: Key) -> None:
        self.filter.take(key)
        self._narrow()

    def paste(self, text: str) -> None:
        self.filter.insert(text)
        self._narrow()

    @property
    def nothing_found(self) -> Say:
        """Why the list is empty."""
        words = self.filter.text.strip()
        return say("ui.no_match", words=words) if words else say("ui.no_choices")

    def _narrow(self) -> None:
        raise NotImplementedError
