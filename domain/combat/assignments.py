"""Which fighters of a side go for which of the mission's objectives."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from domain.combat.distances import Exits, distance_to
from domain.core.grid import Cell, area
from domain.state.battle import Battle, Unit, other
from domain.state.pack import Mission

_SHARE_TO_HOLD, _SHARE_TO_BREAK_THROUGH = 0.7, 0.6


class Errand(NamedTuple):
    kind: str  # That of the objective, or "home" for one who has a prize.
    cells: tuple[Cell, ...]
    worth: float  # Of standing there as the turn ends.
    hands: int = 1


def _open_errands(battle: Battle, mission: Mission, side: int) -> Iterator[Errand]:
    goals = [goal for goal in mission.objectives if goal.side in (0, side)]
    men = len(battle.standing(side))
    for prize in battle.prizes:
        if prize.at and mission.objectives[prize.objective].side in (0, side):
            yield Errand("carry", (prize.at,), 0.0)
    held = sum(goal.points for goal in goals if goal.kind == "hold")
    for goal in sorted(goals, key=lambda goal: -goal.points):
        cells = area(goal.at)
        if goal.kind == "hold":
            rivals = sum(enemy.at in cells for enemy in battle.standing(other(side)))
            share = int(men * _SHARE_TO_HOLD * goal.points / held)
            hands = min(len(cells), max(1, min(rivals + 2, share)))
            yield Errand("hold", cells, 0.08 + 0.06 * goal.points, hands)
        elif goal.kind == "break_through":
            yield Errand(goal.kind, cells, 0.6, ceil(men * _SHARE_TO_BREAK_THROUGH))


def _home(mission: Mission, side: int) -> Errand:
    return Errand("home", area(mission.zones[side - 1]), 1.5)


def nearest_errand(battle: Battle, mission: Mission, unit: Unit, exits: Exits) -> Errand | None:
    """For one who is sent, however many others have gone."""
    if any(prize.carrier == unit.id for prize in battle.prizes):
        return _home(mission, unit.side)
    errands = _open_errands(battle, mission, unit.side)
    return min(errands, key=lambda one: distance_to(exits, one.cells)(unit.cell), default=None)


def assign(battle: Battle, mission: Mission, side: int, exits: Exits) -> dict[int, Errand]:
    """The nearest go. Whoever is left over fights."""
    home = _home(mission, side)
    carriers = {prize.carrier for prize in battle.prizes}
    errands = {unit.id: home for unit in battle.standing(side) if unit.id in carriers}
    through = {n for n, goal in enumerate(mission.objectives) if goal.kind == "break_through"}

    def is_free(unit: Unit, errand: Errand) -> bool:
        has_scored = errand.kind == "break_through" and through.intersection(unit.scored)
        return unit.id not in errands and not has_scored

    for errand in _open_errands(battle, mission, side):
        steps = distance_to(exits, errand.cells)
        free = [unit for unit in battle.standing(side) if is_free(unit, errand)]
        for unit in sorted(free, key=lambda unit: steps(unit.cell))[: errand.hands]:
            errands[unit.id] = errand
    return errands
