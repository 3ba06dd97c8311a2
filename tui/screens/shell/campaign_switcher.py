"""The player's campaigns, of which one at a time lies open on the desk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from data.words.voice import catalogue
from domain.core.say import BadInput, Refusal, Words, say
from saves.campaigns import library
from saves.disk.errors import is_gone
from saves.play.session import Session
from tui.screens.shell.open_campaign import Desk
from tui.screens.shell.places import IMPORTER
from tui.screens.shell.polling import Poller
from tui.screens.shell.seat_keys import from_seat

if TYPE_CHECKING:
    from saves.hosting.guests import Guest
    from tui.widgets.page import Page
    from tui.widgets.page_app import PageApp


class _Importer(Protocol):
    def ask_source(self) -> None: ...

    def ask_file(self) -> None: ...


class Shelf:
    """`seed` is for the campaigns that are created in this run.

    With a `seat`, the name of a warband, or a `guest`, the first campaign opened is the only one.
    """

    def __init__(
        self,
        app: "PageApp",
        seed: int | None = None,
        seat: str | None = None,
        guest: "Guest | None" = None,
    ) -> None:
        self.app = app
        self.seed = seed
        self.seat = seat
        self.guest = guest
        self.is_remote = seat is not None or guest is not None  # The host's files are not his.
        self.on_seated: Callable[[Session], object] = lambda session: None  # Before any page.
        self.desk: Desk | None = None
        app.names = self._name_of
        app.on_handled = self._settle

    def _settle(self) -> None:
        if self.desk:
            self.desk.company.settle()

    def watch(self) -> None:
        """From now on, takes up what others write to the open campaign."""
        Poller(self).start()

    def poll(self) -> None:
        if self.desk:
            self.desk.company.poll()

    def require_host(self, why: str = "seats.host_only") -> None:
        """Ahead of anything that touches a file or another campaign."""
        if self.is_remote:
            raise Refusal(why)

    def require_referee(self, why: str = "seats.referee_only") -> None:
        """The released name."""
        self.require_host(why)

    def _name_of(self, kind: str, entry: str) -> Words | None:
        if kind == "option_values":
            words = [catalogue(one, "shell").get(f"value.{entry}", entry) for one in ("en", "ru")]
            return Words(*words)
        return self.desk.session.name_of(kind, entry) if self.desk else None

    def desk_of(self, path: Path) -> Desk | None:
        """The desk, if it is this campaign that lies on it."""
        is_open = self.desk and self.desk.session.path.resolve() == path.resolve()
        return self.desk if is_open else None

    def open(self, path: Path) -> None:
        """If the file cannot be opened, the campaign that is open now stays so."""
        if (desk := self.desk_of(path)) and not _has_lost_its_file(desk):
            desk.show()
        else:
            if self.desk:
                self.require_host()
            self.take(Session.open(path, seat=self.seat, guest=self.guest))

    def take(self, session: Session) -> Desk:
        self.close()
        if session.is_remote:
            self.on_seated(session)
        self.desk = Desk(self, session)
        if session.is_remote:
            self.app.vetted = partial(from_seat, self.desk)
        self.desk.show()
        if session.notice:
            self.app.tell(session.notice)
        elif session.seat and self.desk.band.computer:
            self.app.tell(say("seats.computers"))
        if not session.is_remote:
            library.set_last_opened(session.path)
        has_news = session.seat or (session.is_referee and session.has_seats)
        if session.is_newcomer:
            self.desk.open("found_warband")
            self.app.tell(say("hosting.welcome", campaign=session.campaign.name))
        elif self.desk.warband and not session.pending and has_news:
            self.desk.open("inbox_if_news")
        self.desk.rivals.go_on()
        return self.desk

    def keep_language(self, language: str) -> None:
        if not self.is_remote:
            library.set_language(language)
        elif self.desk:
            self.desk.session.remember("language", language)

    def dead_end(self) -> "Page":
        """For a seat whose campaign cannot be opened: there is nowhere else that he may go."""
        from tui.screens.shell.no_seat import NoSeatPage

        return NoSeatPage(self.app)

    def ask_import(self) -> None:
        cast(_Importer, IMPORTER(self)).ask_source()

    def ask_import_file(self, path: Path | None = None) -> None:
        """With a `path`, a campaign that the file holds is restored there."""
        cast(_Importer, IMPORTER(self, path)).ask_file()

    def close(self) -> None:
        desk, self.desk = self.desk, None
        if desk:
            desk.close()


def _has_lost_its_file(desk: Desk) -> bool:
    """Then the save at its path is another, which is opened like any other."""
    try:
        desk.session.refresh()
    except BadInput as problem:
        return is_gone(problem.why)
    return False
