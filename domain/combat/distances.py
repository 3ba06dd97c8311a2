"""How far every cell is from a goal, by the ways that a fighter can really go."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from domain.core.grid import Cell, explore, steps_apart

Exits = Callable[[Cell], Iterable[tuple[Cell, int]]]
_HORIZON = 120  # Half steps. Further off, the straight line is guide enough.


@lru_cache(maxsize=4096)
def _field(exits: Exits, goal: tuple[Cell, ...]) -> dict[Cell, int]:
    return explore(goal, _HORIZON, exits).cost


def distance_to(exits: Exits, goal: tuple[Cell, ...]) -> Callable[[Cell], float]:
    field = _field(exits, goal)

    def steps(cell: Cell) -> float:
        known = field.get(cell)
        return _HORIZON / 2 + steps_apart(cell, goal[0]) if known is None else known / 2

    return steps


def is_on_the_way(steps: Callable[[Cell], float], here: Cell, door: Iterable[Cell]) -> bool:
    return min(map(steps, door)) < steps(here)
