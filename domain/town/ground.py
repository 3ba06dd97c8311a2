"""What rules need to know of positions. A map answers it here; at a real table the player does."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from domain.core.dice import total
from domain.core.grid import Cell, cells_apart
from domain.core.say import Refusal
from domain.state.battle import other
from domain.town.book import Book
from domain.town.terrain import BLOCKED, HIGH, LOW, MEDIUM, VERY_LOW, Body, Landscape
from domain.town.unit import TownBattle, TownUnit

ALONE_BEYOND = 12
PRONE_COVER_BEYOND = 3


class Shot(NamedTuple):
    band: int  # 0 short, 1 medium, 2 long.
    cover: int
    is_far: bool  # Far enough for a prone target to count as in cover.


class Ground(Protocol):
    """`about` says what a question is for, so that a player can be asked it in the right words."""

    def require_reach(self, unit: TownUnit, target: TownUnit, reach: int) -> None:
        """Refuse unless the target is adjacent, or `reach` cells further."""

    def require_sight(self, unit: TownUnit, target: TownUnit, steps: int) -> None: ...

    def shot(self, unit: TownUnit, target: TownUnit, ranges: Sequence[int]) -> Shot: ...

    def is_within(self, unit: TownUnit, centre: TownUnit, steps: int, about: str) -> bool: ...

    def near(
        self, centre: TownUnit, steps: int, among: Sequence[TownUnit], about: str
    ) -> list[TownUnit]:
        """Those of `among` within that many steps; 1 means adjacent."""

    def helpers(self, unit: TownUnit, target: TownUnit) -> int:
        """How many other standing allies of his are adjacent to the target."""

    def engaged_by(self, unit: TownUnit) -> list[TownUnit]: ...

    def alone(self, among: Sequence[TownUnit]) -> list[TownUnit]: ...

    def is_in_cover(self, unit: TownUnit) -> bool:
        """From every standing enemy."""

    def size_up(self, unit: TownUnit, what: str) -> None:
        """A rule is about to need this trait, figure or kind of weapon of his."""


def upright_size(book: Book, unit: TownUnit) -> int:
    return max(LOW, min(HIGH, MEDIUM + total(book.traits(unit.fighter).get("size", ()))))


def cell_of(unit: TownUnit) -> Cell:
    if unit.at is None:
        raise Refusal("town.no.gone", name=unit.name)
    return unit.at


class MapGround:
    def __init__(self, book: Book, battle: TownBattle, landscape: Landscape) -> None:
        self.book = book
        self.battle = battle
        self.landscape = landscape

    def body(self, unit: TownUnit) -> Body:
        upright, at = upright_size(self.book, unit), cell_of(unit)
        size = {"standing": upright, "sitting": LOW, "prone": VERY_LOW}[unit.posture]
        return Body(at, size, self.landscape.perch(at, upright))

    def cover(self, unit: TownUnit, target: Body) -> int:
        return self.landscape.cover(self.body(unit), target, self.battle.walls)

    def is_in_range(self, a: Cell, b: Cell, steps: int) -> bool:
        return cells_apart(a, b) <= 1 if steps == 1 else self.landscape.steps(a, b) <= steps

    def require_reach(self, unit: TownUnit, target: TownUnit, reach: int) -> None:
        apart = cells_apart(cell_of(unit), cell_of(target))
        if apart > 1 + reach or (apart > 1 and self.cover(unit, self.body(target)) == BLOCKED):
            raise Refusal("town.no.out_of_reach", name=unit.name, target=target.name)

    def require_sight(self, unit: TownUnit, target: TownUnit, steps: int) -> None:
        self.require_view(unit, self.body(target), steps, target.name)

    def require_view(self, unit: TownUnit, target: Body, steps: int, name: str) -> int:
        """Refuse unless it is in range and in sight. Returns its cover."""
        if not self.is_in_range(cell_of(unit), target.at, steps):
            far = self.landscape.steps(cell_of(unit), target.at)
            raise Refusal("town.no.out_of_range", target=name, steps=far, range=steps)
        cover = self.cover(unit, target)
        if cover == BLOCKED:
            raise Refusal("town.no.out_of_sight", name=unit.name, target=name)
        return cover

    def shot(self, unit: TownUnit, target: TownUnit, ranges: Sequence[int]) -> Shot:
        cover = self.require_view(unit, self.body(target), ranges[-1], target.name)
        steps = self.landscape.steps(cell_of(unit), cell_of(target))
        return Shot(sum([steps > limit for limit in ranges[:2]]), cover, steps > PRONE_COVER_BEYOND)

    def is_within(self, unit: TownUnit, centre: TownUnit, steps: int, about: str) -> bool:
        return bool(unit.at and centre.at and self.is_in_range(unit.at, centre.at, steps))

    def near(
        self, centre: TownUnit, steps: int, among: Sequence[TownUnit], about: str
    ) -> list[TownUnit]:
        if (at := centre.at) is None:
            return []
        if steps == 1:
            return [unit for unit in among if unit.at and cells_apart(unit.at, at) <= 1]
        return [unit for unit in among if unit.at and self.landscape.steps(unit.at, at) <= steps]

    def helpers(self, unit: TownUnit, target: TownUnit) -> int:
        allies = [one for one in self.battle.standing(unit.side) if one is not unit]
        return len(self.near(target, 1, allies, "ganging_up"))

    def engaged_by(self, unit: TownUnit) -> list[TownUnit]:
        return self.near(unit, 1, self.battle.standing(other(unit.side)), "engaged")

    def alone(self, among: Sequence[TownUnit]) -> list[TownUnit]:
        return [
            unit
            for unit in among
            if not any(
                ally is not unit and self.is_within(ally, unit, ALONE_BEYOND, "alone")
                for ally in self.battle.standing(unit.side)
            )
        ]

    def is_in_cover(self, unit: TownUnit) -> bool:
        body = self.body(unit)
        return all(self.cover(enemy, body) < 0 for enemy in self.battle.standing(other(unit.side)))

    def size_up(self, unit: TownUnit, what: str) -> None:
        """On a map every sheet is known."""
