"""The list of campaigns: open, begin, rename or delete one."""

from functools import partial
from pathlib import Path

from domain.core.say import BadInput, say
from domain.orders.warbands import RenameCampaign
from saves.campaigns import library
from saves.campaigns.library import Listing
from saves.play.session import Session
from tui.actions import Command
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.campaign_switcher import Shelf
from tui.screens.start.backups import offer_backups, show_backups, show_deleted
from tui.screens.start.founding import ask_new_campaign, ask_sample
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.layout import Column
from tui.widgets.lines import Cell, Span
from tui.widgets.page import titled


class CampaignsPage(ListPage):
    title = titled("keys.campaigns")
    help = say("shell.campaigns.help")

    def __init__(self, shelf: Shelf) -> None:
        shelf.require_host()
        super().__init__(shelf.app)
        self.shelf = shelf
        self.listings: list[Listing] = []
        self._reload(shelf.desk.session.path if shelf.desk else None)

    def _reload(self, cursor_on: Path | None) -> None:
        self.listings = library.campaigns()
        desk = self.shelf.desk
        if desk and not any(self.shelf.desk_of(one.path) for one in self.listings):
            self.listings.insert(0, library.listing(desk.session.path))
        for n, one in enumerate(self.listings):
            if cursor_on and one.path.resolve() == cursor_on.resolve():
                self.cursor.index = n

    @property
    def current(self) -> Listing:
        return self.listings[self.cursor.index]

    def count(self) -> int:
        return len(self.listings)

    def columns(self) -> list[Column]:
        return [
            Column(self.voice("shell.campaigns.name"), flex=True),
            Column(self.voice("shell.campaigns.battles"), align="right"),
            Column(),
        ]

    def rows(self) -> list[list[Cell]]:
        return [
            [one.name, "" if one.problem else str(one.battles), self._state(one)]
            for one in self.listings
        ]

    def _state(self, one: Listing) -> Cell:
        if one.problem:
            return Span(self.voice("shell.campaigns.unreadable"), "bad")
        return self.voice("shell.campaigns.is_open") if self.shelf.desk_of(one.path) else ""

    def about(self) -> Cell:
        if not self.listings:
            return self.voice("shell.campaigns.none")
        if self.current.problem:
            return Span(self.voice(self.current.problem), "bad")
        return Span(self.voice("shell.campaigns.file", path=str(self.current.path)), "dim")

    def commands(self) -> list[Command]:
        none = None if self.listings else say("shell.campaigns.none")
        return [
            Command("open", self._open, none),
            Command("new_campaign", partial(ask_new_campaign, self.shelf)),
            Command("sample_campaign", partial(ask_sample, self.shelf)),
            Command("rename_entry", self._ask_name, none or self.current.problem),
            Command("delete_entry", self._ask_to_delete, none),
            Command("backups", lambda: show_backups(self.shelf, self.current.path), none),
            Command("deleted_campaigns", partial(show_deleted, self.shelf)),
            Command("import", self.shelf.ask_import_file),
            *self.cursor.commands(),
        ]

    def _open(self) -> None:
        path = self.current.path
        try:
            self.shelf.open(path)
        except BadInput as problem:
            if not offer_backups(self.shelf, path, problem.why):
                raise

    def _ask_name(self) -> None:
        rename = partial(self._rename, self.current.path)
        self.app.open(Ask(self.app, say("shell.campaigns.rename"), rename, self.current.name))

    def _rename(self, path: Path, name: str) -> None:
        order = RenameCampaign(0, name)
        if desk := self.shelf.desk_of(path):
            played = desk.give(order)
        else:
            with Session.open(path) as session:
                played = session.give(order)
        self.app.tell(played.events[-1].say)
        self._reload(path)

    def _ask_to_delete(self) -> None:
        question = say("shell.campaigns.delete", name=self.current.name)
        self.app.open(Confirm(self.app, question, partial(self._delete, self.current.path)))

    def _delete(self, path: Path) -> None:
        if self.shelf.desk_of(path):
            self.app.reset(self)  # The tabs under this page go with their campaign.
            self.shelf.close()
        self.app.tell(say("shell.campaigns.deleted", path=str(library.delete(path))))
        self._reload(None)
