"""D2, D4: a map's walls, heights and passages, and the eight ways to face."""

from copy import copy
from dataclasses import replace
from functools import cache, lru_cache
from math import atan2, pi
from typing import Literal, NamedTuple, get_args

from domain.core.grid import AROUND, DIAGONAL, STRAIGHT, Cell, cells_apart, crossings, explore
from domain.state.pack import Board

Facing = Literal[
    "east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"
]
FACINGS: tuple[Facing, ...] = get_args(Facing)
Arc = Literal["front", "flank", "rear"]
CELLS_PER_INCH = 3
LARGEST_STEP = 5  # Feet up or down that can be walked.
EYE_HEIGHT = 5
Door = tuple[Cell, ...]
"""The cells of one doorway. A battle knows it by the first."""
_WAYS_OF_DOORS_KEPT = 16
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


def _doors(cells: set[Cell]) -> tuple[Door, ...]:
    """Cells of doorway that touch are one door."""

    def touching(cell: Cell) -> list[tuple[Cell, int]]:
        return [(one, 1) for one in cell.around() if one in cells]

    found = {tuple(sorted(explore([cell], len(cells), touching).cost)) for cell in cells}
    return tuple(sorted(found))


class Layout:
    """As it is made, every door stands open."""

    def __init__(self, board: Board, is_dungeon: bool, widest_passage: int, door: str = "") -> None:
        self.board = board
        self.is_dungeon = is_dungeon
        self.floor = {cell: t for cell, t in board.terrain.items() if t.size in _WALKED_OVER}
        self._widest = widest_passage
        self.rank = cache(self._rank)
        self.exits = cache(self._exits)
        self.screen = cache(self._screen)
        self.doors = _doors({cell for cell in self.floor if board.rows[cell.y][cell.x] == door})
        self.with_open = lru_cache(_WAYS_OF_DOORS_KEPT)(self._with_open)

    def _with_open(self, opened: tuple[Cell, ...]) -> "Layout":
        """D11: the other doors are walls to sight and to steps. Ranks stay as they are."""
        shut = [cell for door in self.doors if door[0] not in opened for cell in door]
        if not shut:
            return self
        board = copy(self.board)
        board.terrain = board.terrain | {
            cell: replace(board.terrain[cell], size="very_high", blocks_sight=True) for cell in shut
        }
        layout = Layout(board, self.is_dungeon, self._widest)
        layout.doors, layout.rank = self.doors, self.rank
        return layout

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
