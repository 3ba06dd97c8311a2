"""An order that waits for an answer. It is kept as its answers, and run again from its start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.core.say import BadInput, Problem, Say, say
from domain.core.table import Answer, Event, OutOfStep, Question
from domain.orders.engine import Order, Played, play
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle
from domain.state.campaign import Campaign
from saves.db import codec
from saves.db.schema import ONLY
from saves.db.store import OpenOrder
from saves.disk.errors import Unreadable


@dataclass(frozen=True)
class Given:
    """All that it takes to run an order again."""

    order: Order
    typed: bool
    author: str
    answers: tuple[Answer, ...] = ()
    unattended: bool = False  # Such an order never waits, so this is never stored.
    shared_dice: bool = False
    place: int = 0  # Its row among the open orders, once it has one.

    def play(self, campaign: Campaign, rules: Rules) -> Played:
        return play(
            self.order,
            campaign,
            rules,
            self.answers,
            typed=self.typed,
            unattended=self.unattended,
            shared_dice=self.shared_dice,
        )

    def stored(self, asked: int = 0) -> OpenOrder:
        kind, body = type(self.order).__name__, codec.write_order(self.order)
        return OpenOrder(
            kind,
            body,
            self.answers,
            self.typed,
            self.author,
            asked,
            self.shared_dice,
            self.place or ONLY,
        )


@dataclass(frozen=True)
class Pending:
    """The open order: its question, and its events and battle so far."""

    given: Given
    question: Question
    events: tuple[Event, ...]
    battle: Battle | None

    @classmethod
    def of(cls, given: Given, played: Played) -> "Pending | None":
        if played.question is None:
            return None
        return cls(given, played.question, played.events, played.battle)

    @property
    def order(self) -> Order:
        return self.given.order

    def answered(
        self, values: Sequence[str], campaign: Campaign, rules: Rules
    ) -> tuple[Given, Played]:
        """The order with these answers too. All but the first are faces of further dice."""
        given = self.given
        played = Played(campaign, self.events, self.question, self.battle)
        for used, value in enumerate(values):
            question = played.question
            if question is None or (used and not question.kind == self.question.kind == "die"):
                raise BadInput("saves.too_many_faces", count=used)
            question.check(value)
            given = replace(given, answers=(*given.answers, Answer(question.key, value)))
            played = given.play(campaign, rules)
        return given, played


@dataclass
class Open:
    """An open order. Another battle's is not run again until somebody looks at it."""

    stored: OpenOrder
    holds: frozenset[int]
    pending: Pending | None = None

    @classmethod
    def read(cls, stored: OpenOrder, campaign: Campaign) -> "Open":
        try:
            return cls(stored, _given(stored).order.holds(campaign))
        except Unreadable:
            return cls(stored, frozenset())

    def resumed(self, campaign: Campaign, rules: Rules) -> Pending | None:
        if self.pending is None and (found := resume(self.stored, campaign, rules)[0]):
            self.pending = Pending.of(*found)
        return self.pending


def _given(stored: OpenOrder) -> Given:
    order = codec.read_order(stored.kind, stored.body)
    return Given(
        order, stored.typed, stored.author, stored.answers, False, stored.shared_dice, stored.id
    )


def resume(
    stored: OpenOrder, campaign: Campaign, rules: Rules
) -> tuple[tuple[Given, Played] | None, Say | None]:
    """Run a saved order again. With a notice, it was started afresh or cannot be given at all."""
    try:
        given = replace(_given(stored), answers=())
    except Unreadable:
        return None, say("saves.order_dropped")
    recorded = replace(given, answers=stored.answers)
    played = attempt(recorded, campaign, rules)
    if played and played.question:
        return (recorded, played), None
    if played:
        return (recorded, played), say("saves.order_finished")
    if played := attempt(given, campaign, rules):
        return (given, played), say("saves.order_restarted")
    return None, say("saves.order_dropped")


def attempt(given: Given, campaign: Campaign, rules: Rules) -> Played | None:
    try:
        return given.play(campaign, rules)
    except (OutOfStep, Problem):
        return None
