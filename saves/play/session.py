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
from typing import Self

from data.packs.stock import stock_pack
from domain.core.say import BadInput, Refusal, Say, Words, say
from domain.league.seats import TYPED_DICE
from domain.orders.engine import Order, Played
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import clean_name
from domain.state.pack import Pack
from saves.db import journal, opening
from saves.db.guard import Guard
from saves.db.journal import JournalLine
from saves.db.store import Store
from saves.disk import files
from saves.disk.backups import back_up
from saves.disk.errors import Stale, guarded
from saves.play import history, seats, sharing
from saves.play.history import State
from saves.play.pending import Given, Pending, resume
from saves.play.seat_orders import why_not

__all__ = ["JournalLine", "Pending", "Session"]


class Session:
    """Made by `create` or `open`. A method that raises has changed nothing in the save."""

    def __init__(
        self, path: Path, store: Store, *, read_only: bool, guard: Guard | None = None
    ) -> None:
        self.path = path
        self.author = ""  # Recorded with each order given here.
        self.seat = 0  # The only warband that is played from here; 0 for the referee.
        self.viewed = 0  # The warband in view. Questions asked elsewhere of others are not shown.
        self.arrivals = 0  # How often it has taken up what others wrote.
        self._asked_elsewhere = False
        self.notice: Say | None = None
        self._store = store
        self._guard = guard or Guard(path)
        self._read_only = read_only
        self._past_packs: dict[str, list[Pack]] = {}
        self._load()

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
    def open(cls, path: Path, *, read_only: bool = False, seat: str | None = None) -> Self:
        """Nothing is written until the whole present has been read and found sound."""
        with guarded(path), ExitStack() as on_failure:
            opening.require_file(path)
            guard = on_failure.enter_context(closing(Guard(path)))
            db = on_failure.enter_context(closing(opening.for_reading(path)))
            session = cls(path, Store(db), read_only=read_only, guard=guard)
            if seat is not None:
                session.seat = seats.find(session.campaign, seat)
                session.author = seats.author(session.seat)
            if not read_only:
                db.close()
                guard.require_in_place()
                session._store = Store(on_failure.enter_context(closing(opening.for_writing(path))))
                session.refresh()
                session._save_restart()
            on_failure.pop_all()
        return session

    def close(self) -> None:
        with guarded(self.path), closing(self._guard):
            self._store.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def campaign(self) -> Campaign:
        return self._state.campaign

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def revision(self) -> int:
        return self._state.head.revision

    @property
    def open_order(self) -> Pending | None:
        """Whoever it concerns. A save has one at most."""
        return self._state.pending

    @property
    def pending(self) -> Pending | None:
        """The open order, unless it is other players' business."""
        pending = self._state.pending
        warband = self.seat or (self.viewed if self._asked_elsewhere else 0)
        return pending if pending and (not warband or seats.concerns(pending, warband)) else None

    @property
    def last_step(self) -> int:
        return self._state.head.cursor

    @property
    def can_undo(self) -> bool:
        return bool(self.pending or self._state.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._state.undone) and not self.open_order

    @property
    def typed_dice(self) -> bool:
        if self.seat:
            return bool(self.recall("typed_dice")) and not self._lacks(TYPED_DICE)
        return self._state.head.typed_dice

    @typed_dice.setter
    def typed_dice(self, typed: bool) -> None:
        if self.seat:
            seats.require(self._lacks(TYPED_DICE))
            self.remember("typed_dice", "yes" if typed else "")
            return
        with self._writing() as state:
            state.head = state.head._replace(typed_dice=typed)

    @property
    def awaits_computer(self) -> bool:
        battle = self.campaign.battle
        return battle is not None and battle.is_computers_turn and not self.open_order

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

    def _give(
        self, order: Order, typed: bool | None, *, unattended: bool, by_computer: bool
    ) -> Played:
        seats.require(self.why_not(order, by_computer=by_computer))
        if self.pending:
            raise Refusal("saves.answer_first")
        typed = not unattended and (self.typed_dice if typed is None else typed)
        seats.require(self._lacks(TYPED_DICE) if typed else None)
        author = history.COMPUTER if by_computer else self.author
        # A seat's silence answers its own questions only.
        for_all = unattended and (not self.seat or order.is_sequel)
        given = Given(order, typed, author, unattended=for_all)
        played = given.play(self.campaign, self.rules)
        if unattended and self.seat:
            given, played = seats.with_defaults(given, played, self._state, self.seat)
        if waiting := self.open_order:
            if not sharing.passes_by(waiting, order, played, self.rules):
                raise seats.Barred(seats.waiting(waiting, self.campaign))
            with self._writing() as state:
                history.add(self._store, state, given, played)
            return played
        if order.starts_battle:
            with guarded(self.path):
                self._guard.require_in_place()
            back_up(self._store.db, self.path, "battle")
        return self._settle(given, played)

    def answer(self, *answers: str) -> Played:
        """Several faces feed successive die questions; one bad one changes nothing."""
        self._require_writable()
        with self._guard.turn(self._store.db):  # Or any other order might overtake it.
            seen = self.pending
            if self._is_overtaken() and self.pending is not seen:
                raise Stale
            if (pending := self.pending) is None:
                raise Refusal("saves.no_question")
            if self.seat:
                seats.require_own_answers(pending, answers, self._state, self.seat)
            given, played = pending.answered(answers, self.campaign, self.rules)
            if given.author not in (self.author, history.COMPUTER):
                given = replace(given, author=history.SEVERAL)
            return self._settle(given, played)

    def undo(self) -> Say:
        """Drop the open order, or else take back the last one. Returns a sentence that says so."""
        with self._writing() as state:
            seats.require(self.why_not_travel(back=True))
            return history.undo(self._store, state)

    def redo(self) -> Say:
        with self._writing() as state:
            seats.require(self.why_not_travel(back=False))
            return history.redo(self._store, state)

    def why_not(self, order: Order, *, by_computer: bool = False) -> Say | None:
        """Why the order may not be given from this seat, whatever the rules say of it."""
        if not self.seat:
            return None
        return why_not(order, self.campaign, self.seat, by_computer=by_computer)

    def why_not_answer(self) -> Say | None:
        pending = self.open_order
        if pending and self.seat and not seats.is_asked(pending, self.seat):
            return seats.waiting(pending, self.campaign)
        return None

    def why_not_travel(self, *, back: bool) -> Say | None:
        """Why the next undo, or redo, is not for this player to make."""
        if (waiting := self.open_order) and (not self.pending or self.why_not_answer()):
            return seats.waiting(waiting, self.campaign)
        if not self.seat:
            return None
        with self._reading():
            store, state = self._store, self._state
            hands = {waiting.given.author} if waiting else history.authors(store, state, back=back)
        return None if hands <= {self.author} else say("seats.not_your_order")

    def forget_undo(self) -> None:
        """Make the present the earliest state that undo can reach."""
        seats.require(say("seats.referee_only") if self.seat else None)
        with self._writing() as state:
            self._store.drop_steps(after=0)
            state.done, state.undone = (), ()

    def refresh(self) -> bool:
        """Take up what others have written. Says whether there was anything."""
        with self._reading():
            if self._store.is_at(self.revision):
                return False
        self._take_up()
        return True

    def journal(
        self,
        *,
        before: int | None = None,
        limit: int = 100,
        fighter: int = 0,
        warband: int = 0,
        career: bool = False,
        ledger: bool = False,
        live: bool = False,
    ) -> list[JournalLine]:
        """The newest lines before an id, oldest first. `live` leaves out all that undo touched."""
        with self._reading():
            return journal.page(
                self._store.db,
                limit,
                before=before,
                fighter=fighter,
                warband=warband,
                career=career,
                ledger=ledger,
                live=live,
            )

    def battle_log(self, limit: int) -> list[JournalLine]:
        """The newest live lines since the present battle began."""
        if self.campaign.battle is None:
            return []
        with self._reading():
            db = self._store.db
            return journal.page(db, limit, since=journal.battle_began(db), live=True)

    def name_of(self, kind: str, entry: str) -> Words | None:
        """An entry's name. The journal may tell of one that house rules have since removed."""
        if name := self.rules.pack.name_of(kind, entry):
            return name
        if (digest := self.campaign.pack) not in self._past_packs:
            self._past_packs = {digest: []}
            with suppress(BadInput), self._reading():
                self._past_packs[digest] = self._store.packs(self.campaign.rules)
        names = (pack.name_of(kind, entry) for pack in self._past_packs[digest])
        return next(filter(None, names), None)

    def recall(self, key: str, default: str = "") -> str:
        return self._memos.get(self._memo(key), default)

    def remember(self, key: str, value: str) -> None:
        """Note where the player is. It is no part of the campaign, so it is never refused."""
        key = self._memo(key)
        if self._memos.get(key) != value:
            self._memos[key] = value
            if self._read_only:
                return
            with suppress(BadInput, UnicodeEncodeError), self._guard.writing(self._store.db):
                self._store.set_memo(key, value)

    def _load(self) -> None:
        store = self._store
        with self._reading():
            head, stored = store.head(), store.open_order()
            done, undone = store.steps(head.cursor)
            present, memos = store.stored_present(), store.memos()
        with guarded(self.path):
            campaign, rules = present.decoded()
        self._memos = memos
        resumed, self.notice = resume(stored, campaign, rules) if stored else (None, None)
        pending = Pending.of(*resumed) if resumed else None
        self._state = State(head, campaign, rules, done, undone, pending)
        self._resumed = resumed

    def _save_restart(self) -> None:
        if self.notice and self._resumed:
            self._settle(*self._resumed)
        elif self.notice:
            with self._writing():
                self._store.set_open_order(None)

    def _require_writable(self) -> None:
        if self._read_only:
            raise BadInput("saves.read_only", path=str(self.path))

    def _is_overtaken(self) -> bool:
        """Spares a stale order its backup, and a refusal that the present would not give."""
        self._require_writable()
        return self.refresh()

    def _lacks(self, right: str) -> Say | None:
        return seats.lacks(self.campaign, right) if self.seat else None

    def _memo(self, key: str) -> str:
        return f"{self.seat}/{key}" if self.seat else key

    def _take_up(self) -> None:
        before = self._state
        self._load()
        self._state = sharing.with_unchanged_parts(before, self._state)
        self._asked_elsewhere |= self.open_order is not before.pending
        self.arrivals += 1

    def _reading(self) -> AbstractContextManager[None]:
        return self._guard.reading(self._store.db)

    @contextmanager
    def _writing(self) -> Iterator[State]:
        self._require_writable()
        state = replace(self._state, head=self._state.head._replace(revision=self.revision + 1))
        try:
            with self._guard.writing(self._store.db):
                if not self._store.is_at(self.revision):
                    raise Stale
                yield state
                self._store.set_head(state.head)
        except Stale:
            self._take_up()
            raise
        self._state = state

    def _settle(self, given: Given, played: Played) -> Played:
        with self._writing() as state:
            history.record(self._store, state, given, played)
        self._asked_elsewhere = False
        return played
