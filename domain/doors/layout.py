"""D2, D4: a map's walls, heights and passages, and the eight ways to face."""

from functools import cache
from math import atan2, pi
from typing import Literal, NamedTuple, get_args

from domain.core.grid import AROUND, DIAGONAL, STRAIGHT, Cell, cells_apart, crossings
from domain.state.pack import Board

Facing = Literal[
    "east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"
]
FACINGS: tuple[Facing, ...] = get_args(Facing)
Arc = Literal["front", "flank", "rear"]
CELLS_PER_INCH = 3
LARGEST_STEP = 5  # Feet up or down that can be walked.
EYE_HEIGHT = 5
_WALKED_OVER = ("none", "very_low", "low")


def facing_toward(start: Cell, goal: Cell) -> Facing:
    return FACINGS[round(atan2(goal.y - start.y, goal.x - start.x) / (pi / 4)) % 8]


def arc_of(facing: Facing, toward: Facing) -> Arc:
    """Three neighbouring cells are his front, two his flanks and three his rear."""
    turns = (FACINGS.index(toward) - FACINGS.index(facing)) % 8
    turns = min(turns, 8 - turns)
    return "front" if turns <= 1 else "flank" if turns == 2 else "rear"


class Rank(NamedTuple):
    """One line of cells across a passage, which runs along `axis` (0 for x, 1 for y)."""

    cells: tuple[Cell, ...]
    axis: int


class Layout:
    def __init__(self, board: Board, is_dungeon: bool, widest_passage: int) -> None:
        self.board = board
        self.is_dungeon = is_dungeon
        self.floor = {cell: t for cell, t in board.terrain.items() if t.size in _WALKED_OVER}
        self._widest = widest_passage
        self.rank = cache(self._rank)
        self.exits = cache(self._exits)
        self.screen = cache(self._screen)

    def height(self, cell: Cell) -> int:
        return self.board.terrain[cell].height

    def has_roof(self, cell: Cell) -> bool:
        return self.is_dungeon or self.board.terrain[cell].roof

    def _run(self, cell: Cell, dx: int, dy: int) -> tuple[list[Cell], bool]:
        """The floor on one line through the cell, and whether walls end it on both sides."""
        cells, walled = [cell], True
        for sign in (1, -1):
            there = Cell(cell.x + sign * dx, cell.y + sign * dy)
            while there in self.floor:
                cells.append(there)
                there = Cell(there.x + sign * dx, there.y + sign * dy)
            walled = (
                walled and there in self.board.terrain and self.board.terrain[there].blocks_sight
            )
        return sorted(cells), walled

    def _rank(self, cell: Cell) -> Rank | None:
        """A passage has walls on both sides, and is longer than it is wide."""
        runs = (self._run(cell, 0, 1), self._run(cell, 1, 0))
        for axis, (across, walled) in enumerate(runs):
            if walled and len(across) <= self._widest and len(across) < len(runs[1 - axis][0]):
                return Rank(tuple(across), axis)
        return None

    def _exits(self, cell: Cell) -> tuple[tuple[Cell, int], ...]:
        """Where one step leads, and its cost in half cells. Low obstacles cost double."""
        found = []
        for dx, dy in AROUND:
            there = Cell(cell.x + dx, cell.y + dy)
            corners = (Cell(there.x, cell.y), Cell(cell.x, there.y))
            if there not in self.floor or not any(one in self.floor for one in corners):
                continue
            if abs(self.height(there) - self.height(cell)) <= LARGEST_STEP:
                cost = DIAGONAL if dx and dy else STRAIGHT
                found.append((there, cost if self.floor[there].size == "none" else 2 * cost))
        return tuple(found)

    def _screen(self, start: Cell, goal: Cell) -> tuple[Cell | None, bool]:
        """The first thing that blocks the view, if any, and whether the goal is in cover."""
        low, rise = self.height(start), self.height(goal) - self.height(start)
        in_cover = False
        for cells in crossings(start, goal):
            eye = low + EYE_HEIGHT + rise * cells_apart(start, cells[0]) / cells_apart(start, goal)
            terrain = [self.board.terrain[cell] for cell in cells]
            above = max(eye, low, low + rise)
            if all(one.blocks_sight or one.height > above for one in terrain):
                return cells[0], in_cover
            is_his_own = cells_apart(start, cells[0]) == 1
            in_cover |= not is_his_own and all(one.cover or one.blocks_sight for one in terrain)
        return None, in_cover
