"""Orders of intent: what a fighter does next to attack, take cover, follow or go for the objective.

Each is worked out afresh from the field as it stands, one ordinary deed at a time.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from heapq import nsmallest
from typing import Literal, get_args

from domain.combat.assignments import assign, nearest_errand
from domain.combat.distances import distance_to, is_on_the_way
from domain.core.grid import Cell, cells_apart, steps_apart
from domain.core.say import Refusal
from domain.ruleset.protocol import Rules
from domain.ruleset.tactics import Choice, Way
from domain.state.battle import Battle, Deed, Unit, other

Kind = Literal["engage", "cover", "follow", "objective", "stand_fast"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_FIRING_PLACES_TRIED = _ENEMIES_HIDDEN_FROM = 4
_A_DOOR = 0.05  # What it is worth to open one that is in his way.
_STEPS_FOR_A_RISK = 20  # A sure free blow at him is worth avoiding by so many steps.


@dataclass(frozen=True)
class Intent:
    """`target` is whom to attack or to follow. Without one: the nearest enemy, or the leader."""

    kind: Kind
    target: int = 0
    else_nearest: bool = False  # Once the target is down.


class Pursuit:
    """One fighter under one intent. Nothing here changes the battle."""

    def __init__(
        self, rules: Rules, battle: Battle, unit: Unit, intent: Intent, *, in_company: bool = False
    ) -> None:
        """`in_company`, the objectives take as many as they need, and the rest fight."""
        self.in_company = in_company
        self.rules, self.tactics = rules, rules.tactics
        self.battle, self.unit, self.intent = battle, unit, intent
        self.enemies = battle.standing(other(unit.side))
        self.exits = self.tactics.exits(battle)

    @property
    def quarry(self) -> Unit | None:
        """The enemy whom he is after, if it is one in particular."""
        if self.intent.kind == "objective" and not self._errand:
            return self._hunted()
        named = self.intent.target if self.intent.kind == "engage" else 0
        return next((enemy for enemy in self.enemies if enemy.id == named), None)

    def free_deed(self) -> Deed | None:
        """What he should do first, since it costs him nothing: standing up, taking a prize."""
        return next((one.deed for one in self._choices() if one.is_free), None)

    def move(self) -> tuple[Cell, Way] | None:
        ways = self.tactics.ways(self.battle, self.unit)
        cell = _MOVES[self.intent.kind](self, ways) if ways else None
        return (cell, ways[cell]) if cell in ways and cell else None

    def action(self, *, only_blows: bool = False) -> Deed | None:
        """The mission's business if he was sent for it, else a blow, else making ready for one."""
        choices = self._choices()
        if self.intent.kind == "objective" and (taken := _best(choices, "objective")):
            return taken.deed
        found = self._blow(choices)
        if not (found or only_blows):
            found = _best(choices, "ready") or _best(choices, "guard")
        return found.deed if found else None

    def _choices(self) -> list[Choice]:
        found = self.tactics.choices(self.battle, self.unit, lambda _: 1.0)
        doors = [one for one in found if one.deed.verb == "open"]
        others = [one for one in found if not one.is_rash and one not in doors]
        return others + [one._replace(worth=_A_DOOR) for one in doors if self._leads_on(one.deed)]

    def _leads_on(self, opening: Deed) -> bool:
        """Whether the door is on the way that he was sent, whatever the computer would want."""
        goal: tuple[Cell, ...] = ()
        if self.intent.kind == "follow":
            goal = (self._led.at,) if self._led.at else ()
        elif self.intent.kind == "objective" and self._errand:
            goal = self._errand
        elif self.intent.kind in ("engage", "objective") and self.enemies:
            goal = (self._sought.cell,)
        steps = distance_to(self.exits, goal)
        return bool(goal) and is_on_the_way(steps, self.unit.cell, opening.cells)

    @property
    def _sought(self) -> Unit:
        here = self.unit.cell
        return self.quarry or min(self.enemies, key=lambda one: steps_apart(here, one.cell))

    @property
    def _led(self) -> Unit:
        return self.battle.unit(self.intent.target or self.battle.side(self.unit.side).leader)

    def _blow(self, choices: list[Choice]) -> Choice | None:
        if (quarry := self.quarry) is None:
            return _best(choices, "attack")
        blows = (one.deed for one in choices if one.kind == "attack" and one.deed.units)
        aimed = []
        for deed in dict.fromkeys(replace(one, units=(quarry.id,)) for one in blows):
            preview = self.rules.combat.preview(self.battle, self.unit, deed)
            if not preview.refusal:
                aimed.append(Choice(deed, preview.promise, "attack"))
        return _best(aimed, "attack")

    def _nearest(self, ways: Mapping[Cell, Way], far: Callable[[Cell], float]) -> Cell | None:
        """The cell that is least `far`, if it betters his own. He runs only where that gains."""

        def cost(cell: Cell) -> tuple[float, bool, int]:
            way = ways[cell]
            return far(cell) + _STEPS_FOR_A_RISK * way.risk, not way.may_act, way.cost

        best = min(ways, key=cost)
        return best if far(best) < far(self.unit.cell) else None

    def _to_engage(self, ways: Mapping[Cell, Way]) -> Cell | None:
        choices = self._choices()
        if self._blow(choices) or _best(choices, "ready"):
            return None
        quarry = self._sought
        walks = [cell for cell, way in ways.items() if way.may_act]
        walks.sort(key=lambda cell: (ways[cell].risk, ways[cell].cost))
        marks = [quarry] if self.quarry else self.enemies
        beside = [c for c in walks if any(cells_apart(c, one.cell) == 1 for one in marks)]
        for cell in (*self._firing_places(walks, quarry), *beside[:1]):
            with self.tactics.supposing(self.unit, cell, ways[cell]):
                if self._blow(self._choices()):
                    return cell
        return beside[0] if beside else self._nearest(ways, distance_to(self.exits, (quarry.cell,)))

    def _firing_places(self, walks: list[Cell], quarry: Unit) -> list[Cell]:
        threat = self.tactics.threat(self.battle, self.unit)
        if threat.ranged <= threat.melee / 2:
            return []
        view = {
            cell: self.tactics.exposure(self.battle, cell, quarry.cell)
            for cell in walks
            if 1 < steps_apart(cell, quarry.cell) <= 2 * threat.range
        }
        clear = sorted((cell for cell in view if view[cell]), key=lambda cell: -view[cell])
        return clear[:_FIRING_PLACES_TRIED]

    def _to_cover(self, ways: Mapping[Cell, Way]) -> Cell | None:
        battle, tactics = self.battle, self.tactics
        shooters = [one for one in self.enemies if tactics.threat(battle, one).ranged]
        places = (one.cell for one in shooters or self.enemies)
        feared = nsmallest(_ENEMIES_HIDDEN_FROM, places, partial(steps_apart, self.unit.cell))

        def openness(cell: Cell) -> float:
            return _STEPS_FOR_A_RISK * sum(tactics.exposure(battle, at, cell) for at in feared)

        walks = {cell: way for cell, way in ways.items() if way.may_act}
        return self._nearest(walks, openness) if walks else None

    def _to_follow(self, ways: Mapping[Cell, Way]) -> Cell | None:
        led = self._led
        if led is self.unit or led.at is None:
            return None
        steps = distance_to(self.exits, (led.at,))
        return self._nearest(ways, lambda cell: max(steps(cell), 2))

    def _to_objective(self, ways: Mapping[Cell, Way]) -> Cell | None:
        if cells := self._errand:
            return self._nearest(ways, distance_to(self.exits, cells))
        return self._to_engage(ways)

    @cached_property
    def _errand(self) -> tuple[Cell, ...]:
        battle, unit = self.battle, self.unit
        mission = battle.mission_in(self.rules.pack)
        if self.in_company:
            errand = assign(battle, mission, unit.side, self.exits).get(unit.id)
        else:
            errand = nearest_errand(battle, mission, unit, self.exits)
        return errand.cells if errand else ()

    def _hunted(self) -> Unit | None:
        goals = self.battle.mission_in(self.rules.pack).objectives
        if not any(goal.kind == "slay" and goal.side in (0, self.unit.side) for goal in goals):
            return None
        leader = self.battle.side(other(self.unit.side)).leader
        return next((enemy for enemy in self.enemies if enemy.id == leader), None)


_MOVES: dict[Kind, Callable[[Pursuit, Mapping[Cell, Way]], Cell | None]] = {
    "engage": Pursuit._to_engage,
    "cover": Pursuit._to_cover,
    "follow": Pursuit._to_follow,
    "objective": Pursuit._to_objective,
    "stand_fast": lambda pursuit, ways: None,
}


def _best(choices: list[Choice], kind: str) -> Choice | None:
    worthwhile = (one for one in choices if one.kind == kind and one.worth > 0)
    return max(worthwhile, key=lambda one: one.worth, default=None)


def check(battle: Battle, intent: Intent) -> None:
    """Raises `Refusal` for an intent that means nothing to the side on turn."""
    if battle.is_at_table:
        raise Refusal("intents.needs_map")
    own_leader = battle.side(battle.turn).leader if intent.kind == "follow" else 0
    if not (named := intent.target or own_leader):
        return
    target = battle.unit(named)
    if (target.side == battle.turn) != (intent.kind == "follow"):
        message = "intents.not_a_comrade" if intent.kind == "follow" else "intents.not_an_enemy"
        raise Refusal(message, name=target.name)
    if not (target.is_standing or intent.else_nearest):
        raise Refusal("intents.is_down", name=target.name)
