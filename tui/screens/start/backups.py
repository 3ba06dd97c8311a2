"""The backups of a campaign, or of those that were deleted, and going back to one."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from domain.core.say import Problem, Refusal, Say, say
from saves.campaigns import library, restoring
from saves.campaigns.library import Listing
from saves.disk.backups import Backup, backups_of
from saves.disk.errors import is_damage
from tui.actions import Command
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.campaign_switcher import Shelf
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import Column
from tui.widgets.lines import Cell, Span
from tui.widgets.reader import Reader


class Entry(NamedTuple):
    save: Path
    backup: Backup
    time: str
    holds: Listing


def show_backups(shelf: Shelf, save: Path) -> None:
    _require_no_seat(shelf)
    shelf.app.open(BackupsPage(shelf, [save], say("keys.backups"), say("backups.none")))


def show_deleted(shelf: Shelf) -> None:
    _require_no_seat(shelf)
    title, empty = say("keys.deleted_campaigns"), say("backups.none_deleted")
    shelf.app.open(BackupsPage(shelf, restoring.deleted_campaigns(), title, empty))


def offer_backups(shelf: Shelf, save: Path, why: Say) -> bool:
    """Shows the backups of a save that would not open, if they can help. Says whether it did."""
    if not (is_damage(why) and backups_of(save)):
        return False
    show_backups(shelf, save)
    shelf.app.tell(say("backups.offer"), error=True)
    return True


def _require_no_seat(shelf: Shelf) -> None:
    if shelf.is_remote or (shelf.desk and shelf.desk.session.is_remote):
        raise Refusal("backups.seated")


class BackupsPage(ListPage):
    help = say("backups.help")

    def __init__(self, shelf: Shelf, saves: list[Path], title: Say, empty: Say) -> None:
        super().__init__(shelf.app)
        self.shelf = shelf
        self.title = title
        self.empty = empty
        self.entries = [
            Entry(save, backup, backup.time, library.listing(backup.path))
            for save in saves
            for backup in backups_of(save)[::-1]
        ]

    @property
    def current(self) -> Entry:
        return self.entries[self.cursor.index]

    def count(self) -> int:
        return len(self.entries)

    def columns(self) -> list[Column]:
        return [
            Column(self.voice("backups.number"), align="right"),
            Column(self.voice("backups.time")),
            Column(self.voice("backups.kind")),
            Column(self.voice("shell.campaigns.name"), flex=True),
            Column(self.voice("shell.campaigns.battles"), align="right"),
        ]

    def rows(self) -> list[list[Cell]]:
        unreadable = Span(self.voice("shell.campaigns.unreadable"), "bad")
        return [
            [
                str(backup.number),
                time,
                self.voice(f"backups.reason.{backup.reason}"),
                unreadable if holds.problem else holds.name,
                "" if holds.problem else str(holds.battles),
            ]
            for _, backup, time, holds in self.entries
        ]

    def about(self) -> Cell:
        if not self.entries:
            return self.voice(self.empty)
        return Span(self.voice("shell.campaigns.file", path=str(self.current.backup.path)), "dim")

    def commands(self) -> list[Command]:
        none = None if self.entries else self.empty
        return [Command("restore", self._ask, none), *self.cursor.commands()]

    def _ask(self) -> None:
        save, backup, time, _ = self.current
        restoring.chosen(save, backup.number)  # A bad one is refused before the question.
        message = "backups.ask" if save.exists() else "backups.ask_deleted"
        question = say(message, number=backup.number, time=time)
        self.app.open(Confirm(self.app, question, partial(self._restore, save, backup.number)))

    def _restore(self, save: Path, number: int) -> None:
        from tui.screens.start.campaigns import CampaignsPage

        was_open = self.shelf.desk_of(save) is not None
        if was_open:
            self.app.reset(CampaignsPage(self.shelf))  # The tabs go with their campaign.
            self.shelf.close()
        try:
            done = restoring.restore(save, number)
        except Problem as problem:
            if was_open:
                try:
                    self.shelf.open(save)
                except Problem:
                    raise problem from None
            raise
        self.shelf.open(save)
        # A page, since a notice would cut a long path short and be gone at the next key.
        self.app.open(Reader(self.app, say("keys.backups"), [done.told]))
