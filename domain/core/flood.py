"""What it costs to reach each cell, where the paths are not wanted.

A set of cells is one integer with a bit for each, so a step in one direction is one shift for all
of them. That is several times faster than `grid.explore`, and finds the same costs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from domain.core.grid import Cell


class Flood:
    def __init__(
        self, cells: Iterable[Cell], exits: Callable[[Cell], Iterable[tuple[Cell, int]]]
    ) -> None:
        """`cells` fill a rectangle, so that like steps are like shifts."""
        self._cells = sorted(cells)
        self._places = {cell: place for place, cell in enumerate(self._cells)}
        steps: dict[tuple[int, int], int] = defaultdict(int)
        for cell, place in self._places.items():
            for there, price in exits(cell):
                steps[price, self._places[there] - place] |= 1 << place
        self._steps = sorted((price, shift, starts) for (price, shift), starts in steps.items())

    def costs(self, start: Cell, budget: int, barred: Iterable[Cell] = ()) -> dict[Cell, int]:
        """Of every other cell within the budget, the cheapest first."""
        cells, found = self._cells, {}
        unseen = (1 << len(cells)) - 1
        for cell in barred:
            unseen &= ~(1 << self._places[cell])
        waves = [1 << self._places[start], *[0] * budget]
        unseen |= waves[0]
        for spent, reached in enumerate(waves):
            if not (wave := reached & unseen):
                continue
            unseen ^= wave
            for price, shift, starts in self._steps:
                if spent + price > budget:
                    break
                if going := wave & starts:
                    waves[spent + price] |= going << shift if shift > 0 else going >> -shift
            while wave:
                place = wave.bit_length() - 1
                found[cells[place]] = spent
                wave ^= 1 << place
        del found[start]
        return found
