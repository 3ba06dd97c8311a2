"""Many lines of sight from one cell, fast enough to follow a cursor."""

from collections.abc import Iterable
from functools import lru_cache

from domain.core.grid import Cell, crossings

_ROW = 1 << 12  # Wider than any map, so that an offset is one number.
Crossing = tuple[Cell, ...]


@lru_cache(maxsize=16384)
def _ray(dx: int, dy: int) -> tuple[frozenset[int], tuple[tuple[int, ...], ...]]:
    passed = [tuple(y * _ROW + x for x, y in one) for one in crossings(Cell(0, 0), Cell(dx, dy))]
    corners = tuple(one for one in passed if len(one) > 1)
    return frozenset(one[0] for one in passed if len(one) == 1), corners


class Sightlines:
    def __init__(self, origin: Cell, obstacles: Iterable[Cell]) -> None:
        self._x, self._y = x, y = origin
        self._cells = {(cell[1] - y) * _ROW + cell[0] - x: cell for cell in obstacles}
        self._offsets = frozenset(self._cells)

    def crossed(self, goal: Cell) -> list[Crossing]:
        """Those of the line's `crossings` that are all obstacles, in no order."""
        singles, corners = _ray(goal[0] - self._x, goal[1] - self._y)
        cells = self._cells
        found: list[Crossing] = [(cells[offset],) for offset in singles & self._offsets]
        for a, b in corners:
            if a in cells and b in cells:
                found.append((cells[a], cells[b]))
        return found

    def is_clear(self, goal: Cell) -> bool:
        singles, corners = _ray(goal[0] - self._x, goal[1] - self._y)
        if not singles.isdisjoint(self._offsets):
            return False
        cells = self._cells
        for a, b in corners:  # noqa: SIM110 - A generator would double the cost of a map's sight.
            if a in cells and b in cells:
                return False
        return True
