"""Who is here. The referee also sees every key and open invitation, and invites and revokes."""

import math
import time
from functools import partial
from typing import NamedTuple

from domain.core.say import Problem, Say, say
from saves.hosting.address import noted
from saves.hosting.guests import Guest, Invitation
from saves.hosting.presence import Visitor
from saves.play import seats
from tui.actions import Command
from tui.screens.hosting.inviting import ask_whom
from tui.screens.parts.banner import banner
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.open_campaign import Desk
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import Column, box
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.page import titled

_DAY = 24 * 3600
_KEY_SHOWN = 8


class _Row(NamedTuple):
    who: Visitor
    is_here: bool = False
    guest: Guest | None = None
    invitation: Invitation | None = None


class GuestsPage(ListPage):
    title = titled("keys.guests")
    help = say("hosting.page.help")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self._rows: list[_Row] = []
        self._read_at = -1
        self._fault: Say | None = None
        desk.visitors.look()

    def shown(self) -> None:
        self._read_at = -1

    @property
    def listed(self) -> list[_Row]:
        """Read again when anyone comes or goes, which is also when a code is spent."""
        if self._read_at != self.desk.visitors.changes:
            self._read_at, self._rows = self.desk.visitors.changes, self._read()
        return self._rows

    def _read(self) -> list[_Row]:
        session, here = self.desk.session, self.desk.visitors.here
        guests: list[Guest] = []
        invitations: list[Invitation] = []
        self._fault = None
        if session.is_referee:
            try:
                book = session.guest_list()
                guests, invitations = book.guests(), book.invitations()
            except Problem as problem:
                self._fault = self.app.worded(problem.why)
        keyed = {Visitor(one.role, one.warband, seats.by_key(one)): one for one in guests}
        return [
            *(_Row(one, True, keyed.get(one)) for one in here),
            *(_Row(one, guest=keyed[one]) for one in sorted(keyed) if one not in here),
            *(_Row(Visitor(one.role, one.warband), invitation=one) for one in invitations),
        ]

    def count(self) -> int:
        return len(self.listed)

    def columns(self) -> list[Column]:
        who, state, key = (self.voice(f"hosting.page.{one}") for one in ("who", "state", "key"))
        keys = [Column(key)] if self.desk.session.is_referee else []
        return [Column(who, flex=True), Column(state), *keys]

    def rows(self) -> list[list[Cell]]:
        count = len(self.columns())
        return [[self._who(row), self._state(row), _key(row)][:count] for row in self.listed]

    def _called(self, who: Visitor) -> Say | str:
        if who.role != "player":
            return say(f"hosting.role.{who.role}")
        names = (band.name for band in self.desk.campaign.warbands if band.id == who.warband)
        return next(names, say("hosting.role.disbanded"))

    def _who(self, row: _Row) -> Cell:
        name = self._called(row.who)
        shown = banner(self.desk.campaign, row.who.warband) if isinstance(name, str) else None
        is_own = row.is_here and row.who == self.desk.visitors.own
        you = Span(f" {self.voice('hosting.page.you')}" if is_own else "", "dim")
        return line(shown or self.voice.value(name), you)

    def _state(self, row: _Row) -> Cell:
        if row.invitation:
            days = max(math.ceil((row.invitation.expires - time.time()) / _DAY), 1)
            return Span(self.voice("hosting.page.invited", days=days), "warn")
        if row.is_here:
            return Span(self.voice("hosting.page.here"), "good")
        return Span(self.voice("hosting.page.away"), "dim")

    def about(self) -> Cell:
        if self._fault:
            return Span(self.voice(self._fault), "bad")
        if not self.count():
            return self.voice("hosting.page.unknown")
        row = self.listed[self.cursor.index]
        about = self.voice(f"hosting.about.{row.who.role}")
        if row.invitation:
            return f"{about} {self.voice('hosting.about.invitation')}"
        return line(about, Span(f" {row.guest.fingerprint}" if row.guest else "", "dim"))

    def draw(self, width: int, height: int) -> list[Line]:
        if self.count() or self._fault or self.desk.session.is_remote:
            return super().draw(width, height)
        voice, inner = self.voice, width - 4
        served = "hosting.solo.again" if noted(self.desk.session.path) else "hosting.solo.first"
        lines = [
            *wrap(voice(served), inner),
            *([], line("    ", Span("warband serve", "key")), []),
            *wrap(voice("hosting.solo.then"), inner),
        ]
        return box([[], *lines], width, height, voice(self.title))

    def commands(self) -> list[Command]:
        desk, own = self.desk, []
        if desk.session.is_referee:
            row = self.listed[self.cursor.index] if self.count() else _Row(Visitor(""))
            why = None if row.guest or row.invitation else say("hosting.nothing_to_revoke")
            own = [
                Command("invite", partial(ask_whom, desk)),
                Command("revoke", partial(self._ask_to_revoke, row), why, shown=bool(self.count())),
            ]
        if desk.session.is_remote:
            label = say("hosting.keys.title")
            own.append(Command("open", partial(desk.open, "own_keys"), label=label))
        return [*own, Command("guests", self.app.back, shown=False), *self.cursor.commands()]

    def _ask_to_revoke(self, row: _Row) -> None:
        session = self.desk.session
        asked = "invitation" if row.invitation else "own" if row.guest == session.guest else "key"
        question = say(f"hosting.revoke.{asked}", who=self._called(row.who), key=_key(row).text)
        self.app.open(Confirm(self.app, question, partial(self._revoke, row)))

    def _revoke(self, row: _Row) -> None:
        book = self.desk.session.guest_list()
        if row.invitation:
            book.withdraw(row.invitation.digest)
        elif row.guest:
            book.revoke(row.guest.fingerprint)
        self.app.tell(say("hosting.withdrawn" if row.invitation else "hosting.revoked"))


def _key(row: _Row) -> Span:
    return Span(row.guest.fingerprint.rpartition(":")[2][:_KEY_SHOWN] if row.guest else "", "dim")
