"""An order of intent for one fighter or many: shown as a sketch, and done as ordinary goes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from domain.combat import intents
from domain.combat.intents import Intent, Pursuit
from domain.core.grid import Cell, steps_apart
from domain.core.say import Refusal, Say, say
from domain.core.table import Table, quiet_table
from domain.orders.fighting import BattleOrder, Go
from domain.ruleset.protocol import Rules
from domain.ruleset.tactics import Way
from domain.ruleset.views import Preview
from domain.state.battle import Battle, Deed, Unit, other

_MOST_FREE_DEEDS, _MOST_BLOWS = 3, 3


class Sketch(NamedTuple):
    """What one fighter will do if nothing surprises him, each deed with its preview."""

    fighter: int
    deeds: tuple[tuple[Deed, Preview], ...]
    ends_at: Cell


@dataclass(frozen=True)
class Pursue(BattleOrder):
    """With no `fighters`, it is for everyone who has not gone.

    A surprise ends that fighter's go at it. If `halts`, the rest then wait for new orders.
    """

    intent: Intent
    fighters: tuple[int, ...] = ()
    halts: bool = True

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        has_begun = False
        surprise: Say | None = None
        for unit in self._in_order(battle):
            if battle.is_over:
                return
            if why := self._lost_target(battle) or (surprise if self.halts else None):
                table.announce("intents.halted", self.warband, why=why)
                return
            if unit.is_standing:
                has_moved, surprise = self._go(battle, rules, unit, table)
                has_begun |= has_moved
        if not has_begun:
            raise Refusal(f"intents.nothing_to_do.{self.intent.kind}")

    def sketch(self, battle: Battle, rules: Rules) -> list[Sketch]:
        """Rolls nothing: a run is taken to reach its cell, and a blow to change nothing."""
        battle, found = battle.copy(), []
        with ExitStack() as supposed:
            for unit in self._in_order(battle):
                deeds = tuple(self._sketched(battle, rules, unit, supposed))
                found.append(Sketch(unit.id, deeds, unit.cell))
        return found

    def _pursuit(self, battle: Battle, rules: Rules, unit: Unit) -> Pursuit:
        return Pursuit(rules, battle, unit, self.intent, in_company=not self.fighters)

    def _sketched(
        self, battle: Battle, rules: Rules, unit: Unit, supposed: ExitStack
    ) -> Iterator[tuple[Deed, Preview]]:
        for deed, way in _deeds(partial(self._pursuit, battle, rules, unit), battle, unit):
            yield deed, rules.combat.preview(battle, unit, deed)
            if isinstance(way, Way):
                supposed.enter_context(rules.tactics.supposing(unit, deed.cells[0], way))
            elif way == "free" or deed.verb == "take":  # The next man must not count on it too.
                Go(self.warband, unit.id, (deed,)).fight(battle, rules, quiet_table())
            if way == "action" or (isinstance(way, Way) and not way.may_act):
                return

    def _in_order(self, battle: Battle) -> list[Unit]:
        """Whoever is in the middle of his go, then he who is followed, then the foremost."""
        if battle.phase == "deploy":
            raise Refusal("battle.deploy_first")
        side = self._own_turn(battle)
        intents.check(battle, self.intent)
        for unit in map(battle.unit, self.fighters):
            if unit.warband != self.warband:
                raise Refusal("battle.not_yours", name=unit.name)
        able = [unit for unit in battle.standing(battle.turn) if not unit.done]
        chosen = [unit for unit in able if unit.id in self.fighters or not self.fighters]
        if not chosen:
            raise Refusal("intents.all_gone")
        led = (self.intent.target or side.leader) if self.intent.kind == "follow" else 0
        goals = [battle.unit(led)] if led else battle.standing(other(battle.turn))

        def place(unit: Unit) -> tuple[bool, float]:
            far = min((steps_apart(unit.cell, one.cell) for one in goals), default=0)
            return unit.id != battle.acting, far

        return sorted(chosen, key=place)

    def _lost_target(self, battle: Battle) -> Say | None:
        intent = self.intent
        if intent.target and not intent.else_nearest:
            target = battle.unit(intent.target)
            return None if target.is_standing else say("intents.is_down", name=target.name)
        return None

    def _go(
        self, battle: Battle, rules: Rules, unit: Unit, table: Table
    ) -> tuple[bool, Say | None]:
        """Whether he did anything, and what surprised him."""
        has_begun = False
        for deed, way in _deeds(partial(self._pursuit, battle, rules, unit), battle, unit):
            before = _states(battle, rules, unit.side)
            try:
                Go(self.warband, unit.id, (deed,)).fight(battle, rules, table)
            except Refusal:
                break
            has_begun = True
            after = _states(battle, rules, unit.side)
            hurt = [battle.unit(one).name for one in before if before[one] != after[one]]
            if hurt and way != "free":
                return True, say("intents.hurt", names=tuple(hurt))
            if self._lost_target(battle):
                break
        return has_begun, None


def _states(battle: Battle, rules: Rules, side: int) -> dict[int, object]:
    return {one.id: (one.status, rules.tactics.harm(one)) for one in battle.of_side(side)}


def _deeds(
    pursuit: Callable[[], Pursuit], battle: Battle, unit: Unit
) -> Iterator[tuple[Deed, Way | str]]:
    """His deeds, each with its way or else "free" or "action". The caller does each in turn."""

    def is_able() -> bool:
        has_enemies = bool(battle.standing(other(unit.side)))
        return unit.is_standing and not (unit.done or battle.is_over) and has_enemies

    def free_deeds() -> Iterator[tuple[Deed, str]]:
        for _ in range(_MOST_FREE_DEEDS):
            if not (is_able() and (deed := pursuit().free_deed())):
                return
            yield deed, "free"

    yield from free_deeds()
    if is_able() and (move := pursuit().move()):
        yield Deed(move[1].verb, cells=(move[0],)), move[1]
        yield from free_deeds()
    for blows in range(_MOST_BLOWS):
        if not (is_able() and (deed := pursuit().action(only_blows=blows > 0))):
            return
        yield deed, "action"
