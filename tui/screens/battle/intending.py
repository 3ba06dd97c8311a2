"""An order of intent being put together: for whom, of which kind, and what would come of it."""

from functools import cache
from typing import NamedTuple

from domain.combat.intents import KINDS, Intent, Kind
from domain.core.say import Refusal, Say, say
from domain.orders.intents import Pursue, Sketch
from domain.state.battle import Unit
from tui.screens.battle.position import Position
from tui.widgets.cursor import Cursor


class Outlook(NamedTuple):
    sketches: tuple[Sketch, ...] = ()
    refusal: Say | None = None


class Intending:
    """`fighters` are ids. `target` is the enemy to attack, or the comrade to follow."""

    def __init__(
        self, position: Position, fighters: tuple[int, ...], target: Unit | None, first: str
    ) -> None:
        self.position = position
        self.fighters = fighters
        self.target = target
        has_objective = bool(position.mission.objectives)
        self.kinds = [kind for kind in KINDS if kind != "objective" or has_objective]
        first = "engage" if self._target_of("engage") else first
        start = next((n for n, kind in enumerate(self.kinds) if kind == first), 0)
        self.cursor = Cursor(lambda: len(self.kinds), start)
        self._outlook = cache(self._look_ahead)

    @property
    def kind(self) -> Kind:
        return self.kinds[self.cursor.index]

    @property
    def order(self) -> Pursue:
        return self._order(self.kind)

    @property
    def outlook(self) -> Outlook:
        return self._outlook(self.kind)

    def choose(self, place: int) -> None:
        self.cursor.index = place % len(self.kinds)

    def label(self, kind: Kind) -> Say:
        if target := self._target_of(kind):
            return say(f"intents.at.{kind}", target=target.name)
        return say(f"intents.kind.{kind}")

    def _target_of(self, kind: Kind) -> Unit | None:
        if self.target is None:
            return None
        is_comrade = self.target.side == self.position.battle.turn
        return self.target if kind == ("follow" if is_comrade else "engage") else None

    def _order(self, kind: Kind) -> Pursue:
        target = self._target_of(kind)
        intent = Intent(kind, target.id if target else 0)
        return Pursue(self.position.warband_on_turn, intent, self.fighters)

    def _look_ahead(self, kind: Kind) -> Outlook:
        try:
            sketches = tuple(self._order(kind).sketch(self.position.battle, self.position.rules))
        except Refusal as refused:
            return Outlook(refusal=refused.why)
        is_idle = not any(sketch.deeds for sketch in sketches)
        return Outlook(sketches, say(f"intents.nothing_to_do.{kind}") if is_idle else None)
