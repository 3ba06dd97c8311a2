"""What rules need to know of positions. A map answers it here; at a real table the player does."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from domain.core.grid import Cell, cells_apart, line, steps_apart
from domain.core.say import Refusal
from domain.doors.book import THIRDS, USUAL_FRONTAGE, Book
from domain.doors.layout import CELLS_PER_INCH, Arc, Layout, Rank, arc_of, facing_toward
from domain.doors.pack import Bands
from domain.doors.unit import DoorsBattle, DoorsUnit
from domain.state.battle import other

ARCING_CLEARANCE = 3 * CELLS_PER_INCH


class Shot(NamedTuple):
    band: int  # 0 short, 1 medium, 2 long.
    in_cover: bool = False


class Ground(Protocol):
    def require_reach(self, unit: DoorsUnit, target: DoorsUnit) -> None: ...

    def arc(self, unit: DoorsUnit, target: DoorsUnit) -> Arc:
        """On which side of the target he stands."""

    def rise(self, unit: DoorsUnit, target: DoorsUnit) -> int:
        """How many feet his footing is above the target's."""

    def shot(
        self, unit: DoorsUnit, target: DoorsUnit, bands: Bands, *, arcing: bool, point_blank: bool
    ) -> Shot: ...

    def is_within(self, unit: DoorsUnit, target: DoorsUnit, cells: int) -> bool: ...

    def beside(self, unit: DoorsUnit, among: Sequence[DoorsUnit]) -> list[DoorsUnit]: ...

    def is_cramped(self, unit: DoorsUnit) -> bool:
        """Whether a pike is too long here."""

    def size_up(self, unit: DoorsUnit, what: str) -> None:
        """A rule is about to need this figure of his."""


def cell_of(unit: DoorsUnit) -> Cell:
    if unit.at is None:
        raise Refusal("doors.no.gone", name=unit.name)
    return unit.at


def frontage(book: Book, unit: DoorsUnit) -> int:
    """D4: the largest figure that applies, in thirds of a foot."""
    gear = book.pack.gear
    in_use = [kind for kind in unit.kinds if kind == unit.weapon or gear[kind].kind == "shield"]
    return max([USUAL_FRONTAGE, *(gear[kind].frontage * THIRDS for kind in in_use)])


def band_of(bands: Bands, cells: int) -> int | None:
    """A target nearer than a weapon's first band is in that band."""
    return next((n for n, inches in enumerate(bands) if 0 < cells <= inches * CELLS_PER_INCH), None)


class MapGround:
    def __init__(self, book: Book, battle: DoorsBattle, layout: Layout) -> None:
        self.book = book
        self.battle = battle
        self.layout = layout

    def require_reach(self, unit: DoorsUnit, target: DoorsUnit) -> None:
        if not self.beside(unit, [target]):
            raise Refusal("doors.no.out_of_reach", name=unit.name, target=target.name)

    def arc(self, unit: DoorsUnit, target: DoorsUnit) -> Arc:
        return arc_of(target.facing, facing_toward(cell_of(target), cell_of(unit)))

    def rise(self, unit: DoorsUnit, target: DoorsUnit) -> int:
        return self.layout.height(cell_of(unit)) - self.layout.height(cell_of(target))

    def is_within(self, unit: DoorsUnit, target: DoorsUnit, cells: int) -> bool:
        return steps_apart(cell_of(unit), cell_of(target)) <= cells

    def beside(self, unit: DoorsUnit, among: Sequence[DoorsUnit]) -> list[DoorsUnit]:
        return self.beside_cell(cell_of(unit), among)

    def beside_cell(self, cell: Cell, among: Sequence[DoorsUnit]) -> list[DoorsUnit]:
        """Adjacent, and not a whole storey above or below."""
        height = self.layout.height
        return [
            one
            for one in among
            if one.at and cells_apart(cell, one.at) == 1 and abs(height(cell) - height(one.at)) < 10
        ]

    def is_cramped(self, unit: DoorsUnit) -> bool:
        return self.layout.is_dungeon or self.layout.rank(cell_of(unit)) is not None

    def size_up(self, unit: DoorsUnit, what: str) -> None:
        """On a map every sheet is known."""

    def in_rank(self, rank: Rank, among: Sequence[DoorsUnit]) -> list[DoorsUnit]:
        return [one for one in among if one.is_standing and one.at in rank.cells]

    def room_in(self, rank: Rank, among: Sequence[DoorsUnit]) -> int:
        taken = sum([frontage(self.book, one) for one in self.in_rank(rank, among)])
        return USUAL_FRONTAGE * len(rank.cells) - taken

    def shot(
        self, unit: DoorsUnit, target: DoorsUnit, bands: Bands, *, arcing: bool, point_blank: bool
    ) -> Shot:
        start, goal = cell_of(unit), cell_of(target)
        if self.beside(unit, [target]) and not point_blank:
            raise Refusal("doors.no.point_blank", target=target.name)
        allies = [one for one in self.battle.standing(other(target.side)) if one is not unit]
        if engaged := self.beside(target, allies):
            raise Refusal("doors.no.into_melee", target=target.name, ally=engaged[0].name)
        band = band_of(bands, steps_apart(start, goal))
        if band is None:
            cells = int(max(bands) * CELLS_PER_INCH)
            raise Refusal("doors.no.out_of_range", target=target.name, cells=cells)
        wall, in_cover = self.layout.screen(start, goal)
        passed = line(start, goal)
        in_the_way = [one for one in allies if one.at in passed and self.rise(unit, one) <= 0]
        if arcing:
            self._require_room_to_arc(start, goal, [wall, *(one.at for one in in_the_way)])
            return Shot(band, in_cover)
        if wall:
            raise Refusal("doors.no.out_of_sight", name=unit.name, target=target.name)
        if not self._shoots_through_rank(unit, goal, allies) and in_the_way:
            raise Refusal("doors.no.behind_ally", target=target.name, ally=in_the_way[0].name)
        return Shot(band, in_cover)

    def _require_room_to_arc(self, start: Cell, goal: Cell, obstacles: list[Cell | None]) -> None:
        if self.layout.has_roof(start) or self.layout.has_roof(goal):
            raise Refusal("doors.no.roof")
        if any(cell and steps_apart(start, cell) - 1 <= ARCING_CLEARANCE for cell in obstacles):
            raise Refusal("doors.no.room_to_arc", cells=ARCING_CLEARANCE)

    def _shoots_through_rank(self, unit: DoorsUnit, goal: Cell, allies: list[DoorsUnit]) -> bool:
        """D5: in a passage the second rank shoots if it is staggered; later ones from above."""
        start = cell_of(unit)
        rank = self.layout.rank(start)
        if rank is None:
            return False
        axis = rank.axis
        near, far = sorted((start[axis], goal[axis]))
        lanes = {cell[1 - axis] for cell in rank.cells}
        ahead = [
            one.at[axis]
            for one in allies
            if one.at and near < one.at[axis] < far and one.at[1 - axis] in lanes
            if self.rise(unit, one) <= 0
        ]
        if len(set(ahead)) > 1:
            raise Refusal("doors.no.rear_rank", name=unit.name)
        if not ahead or abs(ahead[0] - start[axis]) > 1:
            return False
        own = len(self.in_rank(rank, [unit, *allies]))
        is_staggered = sorted((own, len(ahead))) == [len(rank.cells) - 1, len(rank.cells)]
        if not is_staggered and len(ahead) > 1:
            raise Refusal(
                "doors.no.not_staggered", wide=len(rank.cells), narrow=len(rank.cells) - 1
            )
        return is_staggered
