"""The orders of a tracked battle: what has happened at the table, one mark at a time."""

from dataclasses import dataclass

from domain.combat import tracking
from domain.combat.tracking import Tracker
from domain.core.say import BadInput, Refusal, say, verbatim
from domain.core.table import Question, Table
from domain.orders.fighting import BattleOrder
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Unit, other

KILL, OBJECTIVE, DOWN = "kill", "objective", "down"
_FALLEN = "fallen"


@dataclass(frozen=True)
class TrackerOrder(BattleOrder):
    """About a fighter of `warband`, in either side's turn.

    An empty field ends the battle only with the turn, so that the last kill can still be marked.
    """

    fighter: int

    def _unit(self, battle: Battle) -> Unit:
        if not tracking.is_tracked(battle):
            raise Refusal("tracker.no.not_tracked")
        unit = battle.unit(self.fighter)
        if unit.warband != self.warband:
            raise Refusal("battle.not_yours", name=unit.name)
        return unit


@dataclass(frozen=True)
class Track(TrackerOrder):
    """`mark` is `kill`, `objective`, or one of the rule set's `Tracker.marks`."""

    mark: str

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        unit, tracker = self._unit(battle), tracking.tracker_of(rules)
        if self.mark == KILL:
            _kill(battle, tracker, unit, table)
        elif self.mark == OBJECTIVE:
            side = battle.side(unit.side)
            side.score += 1
            unit.objective_xp += 1
            table.tell("tracker.told.objective", unit, warband=side.name, score=side.score)
        elif self.mark in tracker.marks:
            had_fallen = tracker.has_fallen(unit)
            tracker.mark(battle, unit, self.mark, table)
            if tracker.has_fallen(unit) and not had_fallen:
                tracking.put_on(battle, _FALLEN, unit)
        else:
            raise BadInput("camp.unknown", id=self.mark)


def unclaimed(battle: Battle, tracker: Tracker, side: int) -> Unit | None:
    """The last of that side to fall, of those whom nobody has been credited with."""
    fallen = reversed(tracking.noted(battle, _FALLEN))
    return next((one for one in fallen if one.side == side and tracker.has_fallen(one)), None)


def _kill(battle: Battle, tracker: Tracker, unit: Unit, table: Table) -> None:
    fallen = unclaimed(battle, tracker, other(unit.side))
    if fallen is None:
        enemies = battle.standing(other(unit.side))
        if not enemies:
            raise Refusal("tracker.no.nobody_to_fell", name=unit.name)
        # It is put to the enemy, since a seat marks no fighters but its own.
        choices = tuple((str(one.id), verbatim(one.name)) for one in enemies)
        text = say("tracker.ask.felled", name=unit.name)
        question = Question("felled", "choice", text, enemies[0].warband, 0, choices, choices[0][0])
        fallen = battle.unit(int(table.ask(question)))
        tracker.mark(battle, fallen, DOWN, table)
    tracking.take_off(battle, _FALLEN, fallen)
    tracker.credit(battle, unit, fallen, table)
    table.record("tracker.told.kill", unit, fallen, kills=unit.kills)


@dataclass(frozen=True)
class SettleRoll(TrackerOrder):
    """A roll that is due came to `result` at the table. With no result, the app rolls it."""

    kind: str
    result: str = ""

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        unit, tracker = self._unit(battle), tracking.tracker_of(rules)
        wanted = (self.kind, unit.id)
        due = next((one for one in tracker.due(battle) if (one.kind, one.fighter) == wanted), None)
        if due is None:
            raise Refusal("tracker.no.not_due", name=unit.name)
        if not self.result:
            tracker.roll(battle, due, table)
            return
        if self.result not in due.results:
            raise BadInput("core.bad_answer", answer=self.result)
        why, result = say(f"tracker.due.{due.kind}"), due.results[self.result]
        table.tell("tracker.told.result", unit, who=due.who, why=why, result=result)
        tracker.settle(battle, due, self.result, table)
