"""An open save as one player sees it: its present, his focus, and its journal."""

from bisect import bisect_right
from contextlib import (
    AbstractContextManager,
    closing,
    suppress,
)
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from domain.core.say import BadInput, Refusal, Say, Words, say
from domain.league.inbox import HEADLINES, is_headline
from domain.league.records import record_of
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.pack import Pack
from saves.db import changes, journal
from saves.db.guard import Guard
from saves.db.journal import JournalLine
from saves.db.store import Store, in_first_focus
from saves.disk.errors import guarded
from saves.play import history, seats, sharing, talk
from saves.play.history import State, Undoing
from saves.play.names import Names
from saves.play.pending import Open, Pending
from saves.play.pulse import Pulse
from saves.play.talk import Spoken

if TYPE_CHECKING:
    from domain.replay.turns import Shot
    from saves.hosting.guests import Guest


class SaveView:
    """The half of a `Session` that writes nothing."""

    def __init__(self, path: Path, store: Store, guard: Guard | None = None) -> None:
        self.path = path
        self.author = ""  # Recorded with each order given here.
        self.seat = 0  # The only warband that is played from here; 0 for anyone else.
        self.guest: Guest | None = None  # The key by which he came in, if he is hosted.
        self._viewed = 0
        self.arrivals = 0  # How often it has taken up what others wrote.
        self._asked_here = 0  # The place of the open order that was last given or answered here.
        self._store = store
        self._guard = guard or Guard(path)
        self._pulse: Pulse | None = None
        self._beat: bytes | None = None  # The pulse as of the last look.
        self._names = Names(self.past_packs)
        self._load()

    def close(self) -> None:
        with guarded(self.path), closing(self._guard):
            self._store.db.close()
            if self._pulse:
                self._pulse.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_remote(self) -> bool:
        """Whether he is on another's machine, whose files and dice are not his to see."""
        return bool(self.seat or self.guest)

    @property
    def is_onlooker(self) -> bool:
        """A watcher, or a newcomer who has no warband yet."""
        return self.guest is not None and self.guest.role in ("watcher", "newcomer")

    @property
    def is_newcomer(self) -> bool:
        return self.guest is not None and self.guest.role == "newcomer"

    @property
    def is_referee(self) -> bool:
        return not (self.seat or self.is_onlooker)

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
        if self.is_onlooker:
            return False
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
    def awaits_computer(self) -> bool:
        battle = self.campaign.battle
        if battle is None or not battle.is_computers_turn or self.is_onlooker:
            return False
        return all(one.holds.isdisjoint(battle.warbands) for one in self._state.open.values())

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

    def refresh(self) -> bool:
        """Take up what others have written. Says whether there was anything."""
        with self._reading():
            if self._store.is_at(self.revision):
                return False
        self._take_up()
        return True

    def is_astir(self) -> bool:
        """Whether `glance` might find anything. Any thread may ask."""
        return not (self._pulse and self._beat and self._beat == self._pulse.take())

    def glance(self) -> bool:
        """As `refresh`, but of memos too, and at next to no cost while nobody writes."""
        if self._pulse is None:
            with guarded(self.path):
                self._guard.require_in_place()
                self._pulse = Pulse(self.path)
        if (beat := self._pulse.take()) and beat == self._beat:
            return False
        if not self.refresh():
            with self._reading():
                self._memos = self._store.memos()
        # A beat that has not lasted may be that of a commit which was rolled back.
        self._beat = beat if beat == self._pulse.take() else None
        return True

    @property
    def talk(self) -> tuple[Spoken, ...]:
        """The lines that players have left in battles, oldest first."""
        return talk.read(self._memos.get(talk.MEMO, ""))

    @property
    def last_spoken(self) -> int:
        return self.talk[-1].number if self.talk else 0

    def with_talk(self, lines: list[JournalLine], battle: int) -> list[JournalLine]:
        """A battle's lines with what was said between them, each as part of the step before it."""
        said = [one for one in self.talk if one.battle == battle]
        for one in said if lines else ():
            if place := bisect_right(lines, one.after, key=lambda line: line.id):
                spoken = lines[place - 1]._replace(event=one.event)
                lines = [*lines[:place], spoken, *lines[place:]]
        return lines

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

    def shots(self, battle: int) -> list["Shot"]:
        """A battle's live lines with their frames, and those of it that the journal never shows."""
        from domain.replay.turns import Shot
        from saves.db import films

        shots: list[Shot] = []
        with self._reading():
            for line, film in journal.with_films(self._store.db, battle):
                found = films.unpacked(line.event, film, line.id) if film else [Shot(line.event)]
                shots = found[1:] or shots
                shots.append(found[0])
        return shots

    def name_of(self, kind: str, entry: str) -> Words | None:
        """What a `Voice` asks: an entry's name, or the `Bearer` of a name."""
        viewed = self._viewed or self.seat
        return self._names.find(kind, entry, self.campaign, self.rules.pack, viewed)

    def past_packs(self) -> list[Pack]:
        with suppress(BadInput), self._reading():
            return self._store.packs(self.campaign.rules)
        return []

    def recall(self, key: str, default: str = "") -> str:
        return self._memos.get(self._memo(key), default)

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

    def _lacks(self, right: str) -> Say | None:
        return seats.lacks(self.campaign, right) if self.seat else self.why_only_looking()

    def why_only_looking(self) -> Say | None:
        """What an onlooker is told of whatever would change the campaign."""
        if not self.is_onlooker:
            return None
        return say("seats.found_first" if self.is_newcomer else "seats.watcher")

    def _memo(self, key: str) -> str:
        if self.seat:
            return f"{self.seat}/{key}"
        return f"{seats.by_key(self.guest)}/{key}" if self.guest else key

    def _sit(self, seat: int, guest: "Guest | None") -> None:
        self.seat, self.guest = seat, guest
        self.author = self._state.hand = seats.author_of(seat, guest)
        with self._reading():
            history.look(self._store, self._state)
        self._focus()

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
