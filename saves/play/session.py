"""One open campaign. Every order is committed as it happens, and shown only afterwards."""

import os
from collections.abc import Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from data.packs.stock import stock_pack
from domain.core.say import BadInput, Refusal, Say, say
from domain.core.table import Event, OutOfStep
from domain.league.seats import TYPED_DICE
from domain.orders.engine import Order, Played
from domain.state.fighter import clean_name
from saves.db import changes, opening
from saves.db.changes import Change
from saves.db.guard import Guard
from saves.db.journal import JournalLine
from saves.db.store import Store
from saves.disk import files
from saves.disk.backups import back_up, has_fresh_backup
from saves.disk.errors import Stale, guarded
from saves.play import history, seats, sharing, talk
from saves.play.dependence import touches
from saves.play.history import State
from saves.play.pending import Given, Open, Pending, resume
from saves.play.seat_orders import why_not
from saves.play.view import SaveView

if TYPE_CHECKING:
    from saves.hosting.guests import Guest, GuestList

__all__ = ["JournalLine", "Pending", "Session"]

_FOUNDED = "founded"  # A newcomer's memo: the id of his warband, until his key has the seat.


class Session(SaveView):
    """Made by `create` or `open`. A method that raises has changed nothing in the save."""

    def __init__(
        self, path: Path, store: Store, *, read_only: bool, guard: Guard | None = None
    ) -> None:
        self.notice: Say | None = None
        self._read_only = read_only
        super().__init__(path, store, guard)

    @classmethod
    def create(cls, path: Path, name: str, rules: str = "town", *, seed: int | None = None) -> Self:
        name, pack = clean_name(name), stock_pack(rules)
        with (
            files.new_file(path) as draft,
            closing(files.writer(draft, create=True)) as db,
            files.transaction(db),
        ):
            Store(db).found(name, pack, int.from_bytes(os.urandom(6)) if seed is None else seed)
        return cls.open(path)

    @classmethod
    def open(
        cls,
        path: Path,
        *,
        read_only: bool = False,
        seat: str | None = None,
        guest: "Guest | None" = None,
    ) -> Self:
        """Nothing is written until the whole present has been read and found sound."""
        with guarded(path), ExitStack() as on_failure:
            opening.require_file(path)
            guard = on_failure.enter_context(closing(Guard(path)))
            db = on_failure.enter_context(closing(opening.for_reading(path)))
            session = cls(path, Store(db), read_only=read_only, guard=guard)
            if guest is not None:
                session._sit(seats.of_guest(session.campaign, guest), guest)
            elif seat is not None:
                session._sit(seats.find(session.campaign, seat), None)
            if not read_only:
                db.close()
                guard.require_in_place()
                session._store = Store(on_failure.enter_context(closing(opening.for_writing(path))))
                session.refresh()
            session._claim_seat()
            session._save_restart()
            on_failure.pop_all()
        return session

    @property
    def typed_dice(self) -> bool:
        if not self.is_referee:
            return bool(self.recall("typed_dice")) and not self._lacks(TYPED_DICE)
        return self._state.head.typed_dice

    @typed_dice.setter
    def typed_dice(self, typed: bool) -> None:
        if not self.is_referee:
            seats.require(self._lacks(TYPED_DICE))
            self.remember("typed_dice", "yes" if typed else "")
            return
        with self._writing() as state:
            state.head = state.head._replace(typed_dice=typed)

    def give(
        self,
        order: Order,
        *,
        typed: bool | None = None,
        unattended: bool = False,
        by_computer: bool = False,
    ) -> Played:
        """Commit the order or, if it stops at a question, keep it open.

        One given `by_computer` is undone and redone together with the person's order before it.
        """
        turn: AbstractContextManager[None] = nullcontext()
        order = order.as_given_from(self.seat, self.campaign) if self.seat else order
        while True:
            with turn:
                seen = self.campaign
                if self._is_overtaken() and not sharing.still_stands(order, seen, self.campaign):
                    raise Stale
                seen = self.campaign
                try:
                    return self._give(order, typed, unattended=unattended, by_computer=by_computer)
                except Stale:  # Another got in between the look and the commit.
                    if not sharing.still_stands(order, seen, self.campaign):
                        raise
            # Among many writers it could be overtaken for ever, so now it holds its turn from
            # the look on. SQLite cannot make a battle's backup within a write.
            turn = nullcontext() if order.starts_battle else self._guard.turn(self._store.db)

    def keep(self, order: Order, played: Played, revision: int) -> None:
        """Commit an order that was played elsewhere, unattended, on the campaign of `revision`."""
        if revision != self.revision:
            raise Stale
        seats.require(self.why_not(order))
        self._settle(Given(order, False, self.author, unattended=True), played)

    def require_turn(self, order: Order, *, by_computer: bool = False) -> None:
        """Refuses an order that is not this seat's, or that must wait for an open question."""
        seats.require(self.why_not(order, by_computer=by_computer))
        if (pending := self.pending) and self._must_wait(order, pending):
            raise Refusal("saves.answer_first")

    def _give(
        self, order: Order, typed: bool | None, *, unattended: bool, by_computer: bool
    ) -> Played:
        self._claim_seat()
        self.require_turn(order, by_computer=by_computer)
        typed = not unattended and (self.typed_dice if typed is None else typed)
        seats.require(self._lacks(TYPED_DICE) if typed else None)
        author = history.COMPUTER if by_computer else self.author
        # A seat's silence answers its own questions only.
        for_all = self.is_newcomer or (unattended and (not self.seat or order.is_sequel))
        given = Given(order, typed, author, unattended=for_all)
        played = given.play(self.campaign, self.rules)
        if unattended and self.seat:
            given, played = seats.with_defaults(given, played, self._state, self.seat)
        for waiting in self._held(order.holds(self.campaign)) if played.question else ():
            raise seats.Barred(seats.waiting(waiting, self.campaign))
        if order.starts_battle and self._needs_backup(played):
            with guarded(self.path):
                self._guard.require_in_place()
            back_up(self._store.db, self.path, "battle")
        return self._settle(given, played)

    def _needs_backup(self, played: Played) -> bool:
        """A proposal changes nothing yet, and battles that begin together share one copy."""
        old, new = self.campaign, played.campaign
        begun = (one.battles_played + len(one.live_battles) for one in (old, new))
        if played.question is None and next(begun) == next(begun):
            return False
        return not (old.live_battles and has_fresh_backup(self.path, "battle"))

    def _must_wait(self, order: Order, pending: Pending) -> bool:
        """Only the referee can turn from an open question to another warband's business."""
        own, held = (one.holds(self.campaign) for one in (order, pending.order))
        return bool(self.seat) or not own or not held or not own.isdisjoint(held)

    def _held(self, warbands: frozenset[int]) -> Iterator[Pending]:
        for one in self._state.open.values():
            if one.holds & warbands and (waiting := one.resumed(self.campaign, self.rules)):
                yield waiting

    def _require_unmoved(self, state: State) -> None:
        """A write must leave every other open order at its question, with the same dice."""
        old, new = self.campaign, state.campaign
        others = [one for place, one in state.open.items() if one is self._state.open.get(place)]
        if not others or new is old:
            return
        touched = touches(
            (Change(*row, None, None) for row in changes.differing(old, new)), old, new
        )
        for one in others:
            waiting = touched.reaches(one.holds, old) and one.resumed(old, self.rules)
            if waiting and not sharing.is_unmoved(waiting, new, state.rules):
                raise seats.Barred(seats.waiting(waiting, old))

    def answer(self, *answers: str) -> Played:
        """Several faces feed successive die questions; one bad one changes nothing."""
        self._require_writable()
        seats.require(self.why_only_looking())
        with self._guard.turn(self._store.db):  # Or any other order might overtake it.
            seen = self.pending
            if self._is_overtaken() and self.pending is not seen:
                raise Stale
            if (pending := self.pending) is None:
                raise Refusal("saves.no_question")
            if self.seat:
                seats.require_own_answers(pending, answers, self._state, self.seat)
            try:
                given, played = pending.answered(answers, self.campaign, self.rules)
            except OutOfStep:  # Others have taken the ids that its strangers or recruits had.
                self._restart(self._state.open[pending.given.place])
                raise Stale from None
            if given.author not in (self.author, history.COMPUTER):
                given = replace(given, author=history.SEVERAL)
            return self._settle(given, played)

    def undo(self, *, own: bool = False) -> Say:
        """Drop the open order, or else take back the last one. Returns a sentence that says so.

        A seat takes back his own last order. The referee takes back anyone's, unless `own`.
        """
        with self._travelling(back=True) as state:
            if own and not self.seat:
                last = self._store.last_done(by=self.author)
                state.done, state.pending = (last.id,) if last else (), None
            return history.undo(self._store, state)

    def redo(self) -> Say:
        with self._travelling(back=False) as state:
            return history.redo(self._store, state)

    @contextmanager
    def _travelling(self, *, back: bool) -> Iterator[State]:
        """Others' orders are no reason to refuse, as long as it is still the same step."""
        self._require_writable()
        with self._guard.turn(self._store.db):
            meant = self.pending, self._state.done, self._state.undone
            if self.refresh() and meant != (self.pending, self._state.done, self._state.undone):
                raise Stale
            seats.require(self.why_not_travel(back=back))
            with self._writing() as state:
                state.pending = self.pending
                yield state

    def why_not(self, order: Order, *, by_computer: bool = False) -> Say | None:
        """Why the order may not be given from this seat, whatever the rules say of it."""
        if not self.seat:
            is_founding = self.is_newcomer and _founds(order) and not by_computer
            return None if is_founding else self.why_only_looking()
        order, campaign = (
            order.as_given_from(self.seat, self.campaign),
            self.campaign.facing(self.seat),
        )
        return why_not(order, campaign, self.seat, by_computer=by_computer)

    def why_not_referee(self) -> Say | None:
        return say("seats.referee_only") if self.seat else self.why_only_looking()

    def why_not_answer(self) -> Say | None:
        pending = self.pending
        if pending and self.seat and not seats.is_asked(pending, self.seat):
            return seats.waiting(pending, self.campaign)
        return self.why_only_looking()

    def why_not_travel(self, *, back: bool) -> Say | None:
        """Why the next undo, or redo, is not for this player to make."""
        if not self.seat:
            return self.why_only_looking()
        if pending := self.pending:
            is_his = pending.given.author == self.author
            return self.why_not_answer() or (None if is_his else say("seats.not_your_order"))
        with self._reading():
            return history.obstacle(self._store, self._state, back=back)

    def forget_undo(self) -> None:
        """Make the present the earliest state that undo can reach."""
        seats.require(self.why_not_referee())
        with self._writing() as state:
            self._store.drop_steps(after=0)
            state.done, state.undone = (), ()

    def remember(self, key: str, value: str) -> None:
        """Note where the player is. It is no part of the campaign, so it is never refused."""
        key = self._memo(key)
        if self._memos.get(key) != value:
            self._memos[key] = value
            if self._read_only:
                return
            with suppress(BadInput, UnicodeEncodeError), self._guard.writing(self._store.db):
                self._store.set_memo(key, value)

    def why_not_say(self, battle: int = 0) -> Say | None:
        """Why he may leave no line in that battle, or in the one in focus."""
        field = self.campaign.battlefield(battle or self.campaign.focus)
        if self.is_onlooker or field is None or self.seat not in (0, *field.warbands):
            return say("hosting.not_his_battle")
        return None

    def say_a_line(self, text: str, battle: int = 0) -> Event:
        """Leaves it in the battle's log, whoever has the turn or a question."""
        self._require_writable()
        battle = battle or self.campaign.focus
        seats.require(self.why_not_say(battle))
        name = self.campaign.warband(self.seat).name if self.seat else ""
        line = talk.Spoken(0, battle, 0, self.seat, name, talk.cleaned(text))
        with self._guard.writing(self._store.db):
            line = line._replace(after=max((one.id for one in self.journal(limit=1)), default=0))
            memo = talk.with_line(self._store.memos().get(talk.MEMO, ""), line)
            self._store.set_memo(talk.MEMO, memo)
        self._memos[talk.MEMO] = memo
        return line.event

    def guest_list(self) -> "GuestList":
        """The keys and the invitations, which are the referee's alone to see and change."""
        from saves.hosting.guests import GuestList

        seats.require(self.why_not_referee())
        return GuestList(self.path)

    def _take_up(self) -> None:
        super()._take_up()
        self._claim_seat()

    def _claim_seat(self) -> None:
        """A newcomer becomes the player of the warband that any connection of his has founded."""
        if self.guest is None or not self.is_newcomer:
            return
        from saves.hosting.newcomers import seated

        guest = seated(self.path, self.guest, self.campaign, self.recall(_FOUNDED))
        if guest is None:
            return
        self.remember(_FOUNDED, "")
        looks = {key: self.recall(key) for key in seats.OWN_SETTINGS}
        self._sit(guest.warband, guest)
        for key, value in looks.items():
            if value and not self.recall(key):
                self.remember(key, value)

    def _save_restart(self) -> None:
        """Runs each open order again, since the rules may have been corrected since it was left."""
        for one in list(self._state.open.values()):
            self._restart(one)

    def _restart(self, order: Open) -> None:
        resumed, notice = resume(order.stored, self.campaign, self.rules)
        if notice is None:
            order.pending = order.pending or (Pending.of(*resumed) if resumed else None)
            return
        if self.is_onlooker:
            return
        self.notice = notice
        if self._read_only:
            return
        if resumed:
            self._settle(*resumed)
            return
        with self._writing() as state:
            self._store.drop_open_order(order.stored.id)
            state.open = {key: one for key, one in state.open.items() if one is not order}

    def _require_writable(self) -> None:
        if self._read_only:
            raise BadInput("saves.read_only", path=str(self.path))

    def _is_overtaken(self) -> bool:
        """Spares a stale order its backup, and a refusal that the present would not give."""
        self._require_writable()
        return self.refresh()

    @contextmanager
    def _writing(self) -> Iterator[State]:
        self._require_writable()
        seats.require(None if self.is_newcomer else self.why_only_looking())
        state = replace(self._state, head=self._state.head._replace(revision=self.revision + 1))
        try:
            with self._guard.writing(self._store.db):
                if not self._store.is_at(self.revision):
                    raise Stale
                state.pending = None
                yield state
                self._require_unmoved(state)
                self._store.set_head(state.head)
        except Stale:
            self._take_up()
            raise
        self._state = state
        self._focus()

    def _settle(self, given: Given, played: Played) -> Played:
        with self._writing() as state:
            history.record(self._store, state, given, played)
            if self.is_newcomer:  # In the same commit, so that no kill can part the two.
                founded = str(state.campaign.warbands[-1].id)
                self._store.set_memo(self._memo(_FOUNDED), founded)
        if self.is_newcomer:
            self._memos[self._memo(_FOUNDED)] = founded
            self._claim_seat()
        self._asked_here = state.pending.given.place if state.pending else 0
        return played


def _founds(order: Order) -> bool:
    from domain.orders.warbands import FoundWarband

    return type(order) is FoundWarband
