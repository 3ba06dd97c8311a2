"""Square cells: their names, distances, lines and cheapest paths.

Lengths are kept in half steps (2 straight, 3 diagonal), so that they add up exactly.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from domain.core.say import BadInput

STRAIGHT, DIAGONAL = 2, 3
AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_RISK_BITS = 16  # A search ranks a path by one number: its cost, with its risks in the low bits.
_NAME = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")
# A cell typed with a Russian layout on: these letters look the same as the Latin ones.
_LOOK_ALIKES = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")


class Cell(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def around(self) -> list["Cell"]:
        return list(_around(self))


@lru_cache(maxsize=4096)
def _around(cell: Cell) -> tuple[Cell, ...]:
    return tuple(Cell(cell.x + dx, cell.y + dy) for dx, dy in AROUND)


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def cell_named(name: str) -> Cell | None:
    found = _NAME.fullmatch(name.strip().upper().translate(_LOOK_ALIKES))
    if not found:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return Cell(column - 1, int(found[2]) - 1)


@lru_cache(maxsize=256)
def area(names: tuple[str, ...]) -> tuple[Cell, ...]:
    """The cells of names such as `B2` and rectangles such as `A1:C16`, each once."""
    cells: dict[Cell, None] = {}
    for name in names:
        first, _, last = name.partition(":")
        a, b = cell_named(first), cell_named(last or first)
        if a is None or b is None:
            raise BadInput("core.bad_cell", text=name)
        for y in range(min(a.y, b.y), max(a.y, b.y) + 1):
            cells |= {Cell(x, y): None for x in range(min(a.x, b.x), max(a.x, b.x) + 1)}
    return tuple(cells)


def cells_apart(a: Cell, b: Cell) -> int:
    """The distance when a diagonal counts as one: 1 means adjacent."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx if dx > dy else dy


def whole_steps(half_steps: int) -> int:
    return (half_steps + 1) // 2


def steps_apart(a: Cell, b: Cell, straight: int = STRAIGHT) -> int:
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    short, long = (dx, dy) if dx < dy else (dy, dx)
    return (short * DIAGONAL + (long - short) * straight + 1) // 2


def crossings(a: Cell, b: Cell) -> list[tuple[Cell, ...]]:
    """What the line between two centres passes: single cells, and pairs that meet at a corner."""
    nx, ny = abs(b.x - a.x), abs(b.y - a.y)
    sx, sy = (1 if b.x > a.x else -1), (1 if b.y > a.y else -1)
    x, y = a
    ix = iy = 0
    passed: list[tuple[Cell, ...]] = []
    while ix < nx or iy < ny:
        lean = (1 + 2 * ix) * ny - (1 + 2 * iy) * nx
        if lean == 0:
            passed.append((Cell(x + sx, y), Cell(x, y + sy)))
        if lean <= 0:
            x, ix = x + sx, ix + 1
        if lean >= 0:
            y, iy = y + sy, iy + 1
        passed.append((Cell(x, y),))
    return passed[:-1]


def line(a: Cell, b: Cell) -> tuple[Cell, ...]:
    """The cells that a line of fire goes through, without its ends."""
    return tuple(cells[0] for cells in crossings(a, b) if len(cells) == 1)


class Routes(NamedTuple):
    """The cheapest way from one cell to each cell within reach."""

    cost: dict[Cell, int]
    came_from: dict[Cell, Cell]

    def path(self, goal: Cell) -> tuple[Cell, ...]:
        """The cells entered on the way, the goal last."""
        cells = []
        while goal in self.came_from:
            cells.append(goal)
            goal = self.came_from[goal]
        return tuple(reversed(cells))


def explore(
    starts: Iterable[Cell],
    budget: int,
    exits: Callable[[Cell], Iterable[tuple[Cell, int]]],
    is_risky: Callable[[Cell], bool] | None = None,
    barred: Iterable[Cell] = (),
) -> Routes:
    """Dijkstra's search. Of two equally cheap paths, the one through fewer risky cells wins."""
    cost = dict.fromkeys(starts, 0)
    ranks = dict.fromkeys(barred, -1) | cost
    came_from: dict[Cell, Cell] = {}
    queue = sorted((0, start) for start in cost)
    beyond, rank_of = (budget + 1) << _RISK_BITS, ranks.get
    while queue:
        rank, here = heappop(queue)
        if rank > ranks[here]:
            continue
        if is_risky and is_risky(here):
            rank += 1
        for there, price in exits(here):
            further = rank + (price << _RISK_BITS)
            if further < beyond and further < rank_of(there, beyond):
                ranks[there], cost[there], came_from[there] = further, further >> _RISK_BITS, here
                heappush(queue, (further, there))
    return Routes(cost, came_from)
