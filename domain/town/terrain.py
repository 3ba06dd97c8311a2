"""T3: what a map's obstacles do to sight, cover and movement."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple, get_args

from domain.core.flood import Flood
from domain.core.grid import AROUND, DIAGONAL, STRAIGHT, Cell, cells_apart, crossings, steps_apart
from domain.state.pack import Board, Size

NONE, VERY_LOW, LOW, MEDIUM, HIGH, VERY_HIGH = range(6)
BLOCKED = -99
Exits = tuple[tuple[Cell, int], ...]


class Body(NamedTuple):
    """One end of a line of fire."""

    at: Cell
    size: int  # In his present posture.
    perch: int = NONE  # The size of the obstacle that he is on top of.


@lru_cache(maxsize=4096)
def _crossed(dx: int, dy: int) -> tuple[tuple[int, int, tuple[Cell, ...]], ...]:
    """A line's crossings from its start, each after the offset of its first cell."""
    return tuple((*cells[0], cells) for cells in crossings(Cell(0, 0), Cell(dx, dy)))


class Landscape:
    def __init__(self, board: Board, literal_distance: bool) -> None:
        self.board = board
        self.straight = DIAGONAL if literal_distance else STRAIGHT
        sizes = get_args(Size)
        self.size = {cell: sizes.index(terrain.size) for cell, terrain in board.terrain.items()}
        self._obstacles = frozenset(cell for cell, size in self.size.items() if size)
        self._exits: dict[tuple[int, bool], Callable[[Cell], Exits]] = {}
        self._floods: dict[int, Flood] = {}

    def steps(self, a: Cell, b: Cell) -> int:
        return steps_apart(a, b, self.straight)

    def is_edge(self, cell: Cell) -> bool:
        return cell.x in (0, self.board.width - 1) or cell.y in (0, self.board.height - 1)

    def perch(self, cell: Cell, upright: int) -> int:
        """He is on top of an obstacle if it is one that he had to climb."""
        return self.size[cell] if self.size[cell] >= upright else NONE

    def can_stand_in(self, cell: Cell, upright: int) -> bool:
        return cell in self.size and (
            self.size[cell] < upright or self.board.terrain[cell].climbable
        )

    def exits(self, cell: Cell, upright: int, flying: bool = False) -> Exits:
        """Where one step leads without a climb, and its cost in half steps."""
        return self.exits_for(upright, flying)(cell)

    def exits_for(self, upright: int, flying: bool = False) -> Callable[[Cell], Exits]:
        """`exits` for one kind of fighter. Always the same function, which remembers."""
        if (upright, flying) not in self._exits:
            find = partial(self._find_exits, upright=upright, flying=flying)
            self._exits[upright, flying] = cache(find)
        return self._exits[upright, flying]

    def flood(self, upright: int) -> Flood:
        """For one on foot."""
        if upright not in self._floods:
            self._floods[upright] = Flood(self.size, self.exits_for(upright))
        return self._floods[upright]

    def _find_exits(self, cell: Cell, upright: int, flying: bool) -> Exits:
        perch = self.perch(cell, upright)

        def bars(there: Cell) -> bool:
            too_high = self.size[there] >= upright and self.size[there] > perch
            return not flying and (too_high or not self.can_stand_in(there, upright))

        found = []
        for dx, dy in AROUND:
            there = Cell(cell.x + dx, cell.y + dy)
            if there not in self.size or bars(there):
                continue
            if dx and dy and bars(Cell(there.x, cell.y)) and bars(Cell(cell.x, there.y)):
                continue
            rough = not flying and NONE < self.size[there] < upright
            found.append((there, (DIAGONAL if dx and dy else self.straight) * (2 if rough else 1)))
        return tuple(found)

    def cover(self, shooter: Body, target: Body, walls: frozenset[Cell] = frozenset()) -> int:
        """The worst cover on the line, or `BLOCKED`. At a corner, the lesser of the two counts."""
        worst, (x, y) = 0, shooter.at
        in_the_way = self._obstacles | walls if walls else self._obstacles
        for dx, dy, offsets in _crossed(target.at.x - x, target.at.y - y):
            if (x + dx, y + dy) not in in_the_way:
                continue
            cells = [Cell(x + offset.x, y + offset.y) for offset in offsets]
            here = max([self._cover_in(cell, shooter, target, walls) for cell in cells])
            if here == BLOCKED:
                return BLOCKED
            worst = min(worst, here)
        return worst

    def _cover_in(self, cell: Cell, shooter: Body, target: Body, walls: frozenset[Cell]) -> int:
        if cell in walls:
            return BLOCKED
        size = self.size[cell]
        if size <= shooter.perch or size <= target.perch:
            return 0
        if size < shooter.size and cells_apart(cell, shooter.at) == 1:
            return 0
        terrain = self.board.terrain[cell]
        if terrain.blocks_sight:
            return BLOCKED
        return -(-terrain.cover // 2) if size < target.size else terrain.cover
