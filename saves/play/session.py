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
from typing import Self, cast

from data.packs.stock import stock_pack
from domain.core.say import BadInput, Refusal, Say, Words, say
from domain.core.table import OutOfStep
from domain.league.inbox import HEADLINES, is_headline
from domain.league.records import record_of
from domain.league.seats import TYPED_DICE
from domain.orders.engine import Order, Played
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import clean_name
from domain.state.pack import Pack
from saves.db import changes, journal, opening
from saves.db.changes import Change
from saves.db.guard import Guard
from saves.db.journal import JournalLine
from saves.db.store import Store, in_first_focus
from saves.disk import files
from saves.disk.backups import back_up, has_fresh_backup
from saves.disk.errors import Stale, guarded
from saves.play import history, seats, sharing
from saves.play.dependence import touches
from saves.play.history import State, Undoing
from saves.play.pending import Given, Open, Pending, resume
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
        self._viewed = 0
        self.arrivals = 0  # How often it has taken up what others wrote.
        self._asked_here = 0  # The place of the open order that was last given or answered here.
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
                session.author = session._state.hand = seats.author(session.seat)
                with session._reading():
                    history.look(session._store, session._state)
                session._focus()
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
    def viewed(self) -> int:
        """The warband in view, whose battle and question are the ones in focus; 0 for any."""
        return self._viewed

    @viewed.setter
    def viewed(self, warband: int) -> None:
        if warband != self._viewed:
            self._viewed, self._asked_here = warband, 0
            self._focus()

    def focus(self, battle: int) -> None:
        """Makes that battle the one that `campaign.battle` and `pending` are of."""
        if (field := self.campaign.battlefield(battle)) is None:
            record_of(self.campaign, battle)
            raise Refusal("league.no.not_live", battle=battle)
        self.viewed = self.seat if self.seat in field.warbands else field.warbands[0]
        self._state.campaign = self.campaign.focused(battle)

    @property
    def asked(self) -> list[int]:
        """The warbands that a question waits for, in any battle or camp."""
        return [one.stored.asked for one in self._state.open.values()]

    @property
    def open_order(self) -> Pending | None:
        """`pending`, or else the oldest of anyone's."""
        others = (one.resumed(self.campaign, self.rules) for one in self._state.open.values())
        return self.pending or next(filter(None, others), None)

    @property
    def pending(self) -> Pending | None:
        """The open order of the battle or the camp in focus."""
        if not self._state.open:
            return None
        own = [one for place, one in self._state.open.items() if self._is_ours(place, one)]
        if own[1:]:
            own.sort(key=lambda one: one.stored.id != self._asked_here)
            if battle := self.campaign.live_battle:
                own.sort(key=lambda one: one.holds.isdisjoint(battle.warbands))
        return next(filter(None, (one.resumed(self.campaign, self.rules) for one in own)), None)

    def _is_ours(self, place: int, order: Open) -> bool:
        if self.seat:
            return (
                self.seat in (*order.holds, order.stored.asked)
                or order.stored.author == self.author
            )
        is_anyones = not self._viewed or not order.holds
        return is_anyones or self._viewed in order.holds or place == self._asked_here

    @property
    def last_step(self) -> int:
        return self._state.head.cursor

    @property
    def can_undo(self) -> bool:
        return bool(self.pending or self._state.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._state.undone) and not self.pending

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
        if battle is None or not battle.is_computers_turn:
            return False
        return all(one.holds.isdisjoint(battle.warbands) for one in self._state.open.values())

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

    def _give(
        self, order: Order, typed: bool | None, *, unattended: bool, by_computer: bool
    ) -> Played:
        seats.require(self.why_not(order, by_computer=by_computer))
        if (pending := self.pending) and self._must_wait(order, pending):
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

    @property
    def next_undo(self) -> Undoing | None:
        with self._reading():
            return history.next_undo(self._store, replace(self._state, pending=self.pending))

    @property
    def next_own_undo(self) -> Undoing | None:
        """What `undo(own=True)` would take back."""
        if self.seat:
            return self.next_undo
        with self._reading():
            last = self._store.last_done(by=self.author)
            state = replace(self._state, done=(last.id,) if last else (), pending=None)
            return history.next_undo(self._store, state)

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
            return None
        order, campaign = (
            order.as_given_from(self.seat, self.campaign),
            self.campaign.facing(self.seat),
        )
        return why_not(order, campaign, self.seat, by_computer=by_computer)

    def why_not_answer(self) -> Say | None:
        pending = self.pending
        if pending and self.seat and not seats.is_asked(pending, self.seat):
            return seats.waiting(pending, self.campaign)
        return None

    def why_not_travel(self, *, back: bool) -> Say | None:
        """Why the next undo, or redo, is not for this player to make."""
        if not self.seat:
            return None
        if pending := self.pending:
            is_his = pending.given.author == self.author
            return self.why_not_answer() or (None if is_his else say("seats.not_your_order"))
        with self._reading():
            return history.obstacle(self._store, self._state, back=back)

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
        battle: int = 0,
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
                battle=battle,
            )

    def news(self, after: int, limit: int = 200) -> list[JournalLine]:
        """The headlines, and what others did to the seat's warband, since a line of the journal."""
        with self._reading():
            lines = journal.news(self._store.db, after, self.seat, HEADLINES, limit)
            steps = self._store.done_after(min(one.step for one in lines) - 1) if lines else []
        own = {one.id for one in steps if one.author == self.author}
        return [
            one
            for one in lines
            if one.step not in own
            and (is_headline(one.event, self.seat) or 0 != one.event.warband == self.seat)
        ]

    @property
    def has_seats(self) -> bool:
        """Whether anyone has played it from a seat."""
        if any(key.partition("/")[0].isdecimal() for key in self._memos):
            return True
        with self._reading():
            return self._store.has_step_by(history.SEAT)

    def battle_log(self, limit: int) -> list[JournalLine]:
        """The newest live lines of the battle in focus."""
        focus = self.campaign.focus
        return self.journal(limit=limit, battle=focus, live=True) if focus else []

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
            head, stored, self._memos = store.head(), store.open_orders(), store.memos()
            present = store.stored_present()
            state = State(head, present.heading, cast(Rules, None), (), (), None)
            history.look(store, state)
        with guarded(self.path):
            state.campaign, state.rules = present.decoded()
        state.open = {one.id: Open.read(one, state.campaign) for one in stored}
        self._state = state

    def _save_restart(self) -> None:
        """Runs each open order again, since the rules may have been corrected since it was left."""
        for one in list(self._state.open.values()):
            self._restart(one)

    def _restart(self, order: Open) -> None:
        resumed, notice = resume(order.stored, self.campaign, self.rules)
        if notice is None:
            order.pending = order.pending or (Pending.of(*resumed) if resumed else None)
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

    def _lacks(self, right: str) -> Say | None:
        return seats.lacks(self.campaign, right) if self.seat else None

    def _memo(self, key: str) -> str:
        return f"{self.seat}/{key}" if self.seat else key

    def _take_up(self) -> None:
        """Reads only the rows that were written since, so a league costs no more than a duel."""
        store, old = self._store, self._state
        with self._reading():
            new = replace(old, head=store.head())
            written = store.written_since(old.head.revision)
            stored, self._memos = store.open_orders(), store.memos()
            history.look(store, new)
            heading = changes.applied(
                old.campaign, [c for c in written if c.table == "campaign"], old.rules
            )
            if (heading.pack, heading.options) != (old.campaign.pack, old.campaign.options):
                new.rules = store.rules_of(heading)
        with guarded(self.path):
            new.campaign = changes.applied(old.campaign, written, new.rules)
        known = {one.stored: one for one in old.open.values()}
        new.open = {one.id: known.get(one) or Open.read(one, new.campaign) for one in stored}
        self._state = sharing.with_unchanged_parts(old, new)
        self._focus()
        self.arrivals += 1

    def _focus(self) -> None:
        state, warband = self._state, self._viewed or self.seat
        if not warband:
            state.campaign = in_first_focus(state.campaign)
            return
        battle = state.campaign.battlefield_of(warband)
        state.campaign = state.campaign.focused(battle.number if battle else 0)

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
        self._asked_here = state.pending.given.place if state.pending else 0
        return played
