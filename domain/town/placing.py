"""T3: which cells a fighter may end in, and the ways to them."""

from collections.abc import Iterable

from domain.core.dice import total
from domain.core.grid import Cell, Routes, cells_apart, explore
from domain.core.say import Refusal
from domain.state.battle import other
from domain.town.fight import Fight
from domain.town.ground import cell_of, upright_size
from domain.town.unit import TownUnit


def taken_cells(fight: Fight, unit: TownUnit) -> set[Cell]:
    """A fallen fighter does not block his cell."""
    others = {
        one.at for one in fight.battle.units if one.at and one.is_standing and one is not unit
    }
    return others | fight.battle.walls


def is_free(fight: Fight, unit: TownUnit, cell: Cell) -> bool:
    fits = fight.map.landscape.can_stand_in(cell, upright_size(fight.book, unit))
    return fits and cell not in taken_cells(fight, unit)


def require_free(fight: Fight, unit: TownUnit, cell: Cell) -> None:
    if cell not in fight.map.landscape.size:
        raise Refusal("town.no.off_map", cell=str(cell))
    if cell == unit.at:
        raise Refusal("town.no.already_there", name=unit.name)
    if not is_free(fight, unit, cell):
        raise Refusal("town.no.cell_taken", cell=str(cell))


def nearest_free(fight: Fight, unit: TownUnit, wanted: Cell) -> Cell:
    if is_free(fight, unit, wanted):
        return wanted
    landscape = fight.map.landscape
    by_distance = sorted(landscape.size, key=lambda cell: (landscape.steps(cell, wanted), cell))
    return next((cell for cell in by_distance if is_free(fight, unit, cell)), wanted)


def half_steps_left(fight: Fight, unit: TownUnit) -> int:
    """Rounding up the turn's total of steps is the same as allowing twice as many halves."""
    return max(0, 2 * (total(fight.pace(unit)) + unit.ran) - unit.spent)


def routes(fight: Fight, unit: TownUnit, budget: int, *, flying: bool = False) -> Routes:
    """He passes through allies but not enemies, and of equal paths takes one clear of them."""
    landscape, upright = fight.map.landscape, upright_size(fight.book, unit)
    flying = flying or bool(fight.amount(unit, "flight"))
    walls = frozenset[Cell]() if flying else fight.battle.walls
    enemies = [cell_of(enemy) for enemy in fight.battle.standing(other(unit.side))]
    barred = walls | frozenset(() if flying else enemies)
    times = 1 if unit.posture == "standing" or flying else 2

    def is_squeezed(a: Cell, b: Cell) -> bool:
        sides = (Cell(a.x, b.y), Cell(b.x, a.y))
        return all(cell in walls or landscape.size[cell] >= upright for cell in sides) and any(
            cell in walls for cell in sides
        )

    plain = landscape.exits_for(upright, flying)

    def hindered(cell: Cell) -> Iterable[tuple[Cell, int]]:
        return [
            (there, cost * times)
            for there, cost in plain(cell)
            if not (walls and is_squeezed(cell, there))
        ]

    start = cell_of(unit)
    close = [cell for cell in enemies if cells_apart(cell, start) <= budget // 2 + 1]
    risky = {beside for cell in close for beside in cell.around()}
    exits = hindered if walls or times > 1 else plain
    return explore([start], budget, exits, risky.__contains__ if risky else None, barred)


def destinations(fight: Fight, unit: TownUnit, found: Routes) -> list[Cell]:
    landscape, upright = fight.map.landscape, upright_size(fight.book, unit)
    taken = taken_cells(fight, unit)
    return [c for c in found.came_from if c not in taken and landscape.can_stand_in(c, upright)]


def costs(fight: Fight, unit: TownUnit, budget: int) -> dict[Cell, int]:
    """Of each of his `destinations`. For one who simply walks, no paths need be found."""
    battle = fight.battle
    if battle.walls or unit.posture != "standing" or fight.amount(unit, "flight"):
        found = routes(fight, unit, budget)
        return {cell: found.cost[cell] for cell in destinations(fight, unit, found)}
    flood = fight.map.landscape.flood(upright_size(fight.book, unit))
    reached = flood.costs(cell_of(unit), budget, map(cell_of, battle.standing(other(unit.side))))
    for cell in taken_cells(fight, unit):
        reached.pop(cell, None)
    return reached
