"""How the field looks to one side: who matters, who is dangerous, and where it is good to stand."""

from collections.abc import Callable
from functools import cache

from domain.combat import assignments
from domain.combat.distances import distance_to
from domain.core.grid import Cell, cells_apart, steps_apart
from domain.ruleset.protocol import Rules
from domain.ruleset.tactics import Threat
from domain.state.battle import Battle, Unit, other
from domain.warband.economy import fighter_rating

# All in fighters brought down; the first two for each step.
PULL_OF_ENEMY, PULL_OF_ERRAND = 0.02, 0.035
FEAR_OF_BLOWS, FEAR_OF_SHOTS = 1.0, 0.35
STRAYING = 0.012
CLOSE_TO_COMRADES, CLOSE_TO_LEADER = 4, 6
WARY_ROUNDS = 2
_FAR = 1000


@cache
def _within(steps: int) -> frozenset[Cell]:
    """The offsets that are no more steps away."""
    span = range(-steps, steps + 1)
    square = (Cell(dx, dy) for dx in span for dy in span)
    return frozenset(cell for cell in square if steps_apart(cell, Cell(0, 0)) <= steps)


class Outlook:
    """Made once for a turn. It reads positions afresh, and keeps what does not change."""

    def __init__(self, rules: Rules, battle: Battle) -> None:
        self.tactics = rules.tactics
        self.side = battle.turn
        self.mission = battle.mission_in(rules.pack)
        self.exits = self.tactics.exits(battle)
        self.errands = assignments.assign(battle, self.mission, self.side, self.exits)
        self.threats: dict[int, Threat] = {
            unit.id: self.tactics.threat(battle, unit) for unit in battle.units
        }
        ratings = {unit.id: max(1, fighter_rating(rules, unit.fighter)) for unit in battle.units}
        usual = sorted(ratings.values())[len(ratings) // 2]
        self._stakes: dict[int, float] = {
            fighter: (rating / usual) ** 0.75 for fighter, rating in ratings.items()
        }
        is_hunt = any(goal.kind == "slay" for goal in self.mission.objectives)
        self._hunted = (
            {side.leader for side in battle.sides} - set(battle.slain) if is_hunt else set()
        )
        for side in battle.sides:
            self._stakes[side.leader] *= 2.0 if side.leader in self._hunted else 1.2
        for prize in battle.prizes:
            if prize.carrier:
                self._stakes[prize.carrier] *= 2.0

    def stake(self, unit: Unit) -> float:
        return self._stakes[unit.id]

    def quarry(self, battle: Battle, unit: Unit) -> Unit:
        """The enemy to make for: the nearest, allowing for how much he matters."""
        here = unit.at or Cell(0, 0)
        return min(
            battle.standing(other(unit.side)),
            key=lambda enemy: steps_apart(here, enemy.cell) - 2 * self.stake(enemy),
        )

    def progress(self, battle: Battle, unit: Unit) -> Callable[[Cell], float]:
        """What a cell is worth for being on his way. Cheap enough to ask of every cell."""
        if errand := self.errands.get(unit.id):
            steps, cells = distance_to(self.exits, errand.cells), set(errand.cells)
            return lambda cell: errand.worth * (cell in cells) - PULL_OF_ERRAND * steps(cell)
        threat = self.threats[unit.id]
        steps = distance_to(self.exits, (self.quarry(battle, unit).cell,))
        near_enough = 0.6 * threat.range if threat.ranged > 0.7 * threat.melee else 1.5
        return lambda cell: -PULL_OF_ENEMY * max(steps(cell), near_enough)

    def safety(self, battle: Battle, unit: Unit) -> Callable[[Cell], float]:
        """What a cell costs in blows and shots next turn, and in being far from his side."""
        comrades = [one.cell for one in battle.standing(unit.side) if one is not unit]
        leader = battle.unit(battle.side(unit.side).leader)
        banner = leader.at if leader.is_standing and leader is not unit else None
        is_ahead = battle.side(unit.side).score > battle.side(other(unit.side)).score
        wariness = 1.0 if battle.round <= WARY_ROUNDS or is_ahead else 0.4
        wariness *= 2.5 if unit.id in self._hunted else 1.0
        strikers, shooters = [], []
        for enemy in battle.standing(other(unit.side)):
            at, threat = enemy.cell, self.threats[enemy.id]
            # An enemy with several in reach, or one on his hands already, may well pick another.
            apart = [cells_apart(at, comrade) for comrade in comrades]
            others = sum([far <= threat.pace for far in apart])
            share = (0.5 if 1 in apart else 1.0) / (1 + others)
            strikers.append((*at, _within(threat.pace + 1), FEAR_OF_BLOWS * threat.melee * share))
            if threat.ranged and 1 not in apart:
                shooters.append((at, 2 * threat.range, FEAR_OF_SHOTS * threat.ranged / 2))
        exposure = self.tactics.exposure

        def safety(cell: Cell) -> float:
            x, y = cell
            fear = sum([blow for ex, ey, reach, blow in strikers if (x - ex, y - ey) in reach])
            for at, steps, shot in shooters:
                if 2 < steps_apart(cell, at) <= steps:
                    fear += shot * exposure(battle, at, cell)
            return -wariness * fear - STRAYING * astray(cell)

        def astray(cell: Cell) -> int:
            from_banner = max(0, cells_apart(cell, banner) - CLOSE_TO_LEADER) // 3 if banner else 0
            nearest = _FAR if comrades else 0
            for at in comrades:
                if (far := cells_apart(cell, at)) <= CLOSE_TO_COMRADES:
                    return from_banner
                nearest = min(nearest, far)
            return from_banner + max(0, nearest - CLOSE_TO_COMRADES) + 20 * (nearest > 10)

        return safety
