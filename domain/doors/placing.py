"""D2, D4: which cells a fighter may pass through and end in."""

from collections.abc import Iterable

from domain.core.grid import Cell, Routes, explore
from domain.core.say import Refusal
from domain.doors.book import USUAL_FRONTAGE
from domain.doors.fight import Fight
from domain.doors.ground import cell_of, frontage
from domain.doors.unit import DoorsUnit


def fault_in(fight: Fight, unit: DoorsUnit, cell: Cell) -> str:
    """Why he cannot end there, as the key of a refusal; empty if he can."""
    ground = fight.map
    others = [one for one in fight.battle.units if one.is_standing and one is not unit]
    if cell not in ground.layout.floor or any(one.at == cell for one in others):
        return "cell_taken"
    rank = ground.layout.rank(cell)
    return "rank_full" if rank and ground.room_in(rank, others) < frontage(fight.book, unit) else ""


def require_room(fight: Fight, unit: DoorsUnit, cell: Cell) -> None:
    fault = "already_there" if cell == unit.at else fault_in(fight, unit, cell)
    if fault:
        raise Refusal(f"doors.no.{fault}", name=unit.name, cell=str(cell))


def barred(fight: Fight, unit: DoorsUnit) -> set[Cell]:
    """Enemies' cells, and each rank in which they leave no room for a man."""
    ground, enemies = fight.map, fight.enemies(unit)
    cells = {cell_of(enemy) for enemy in enemies}
    for rank in [ground.layout.rank(cell) for cell in cells]:
        if rank and ground.room_in(rank, enemies) < USUAL_FRONTAGE:
            cells.update(rank.cells)
    return cells


def routes(fight: Fight, unit: DoorsUnit, budget: int) -> Routes:
    layout, closed = fight.map.layout, barred(fight, unit)

    def exits(cell: Cell) -> Iterable[tuple[Cell, int]]:
        return [step for step in layout.exits(cell) if step[0] not in closed]

    beside = {cell for enemy in fight.enemies(unit) for cell in cell_of(enemy).around()}
    return explore([cell_of(unit)], budget, exits, beside.__contains__)


def destinations(fight: Fight, unit: DoorsUnit, found: Routes) -> list[Cell]:
    taken = {one.at for one in fight.battle.units if one.is_standing}
    rank_of = fight.map.layout.rank
    return [
        cell
        for cell in found.came_from
        if cell not in taken and not (rank_of(cell) and fault_in(fight, unit, cell))
    ]


def nearest_free(fight: Fight, unit: DoorsUnit, wanted: Cell) -> Cell:
    found = explore([wanted], 200, fight.map.layout.exits)
    cells = sorted(found.cost, key=lambda cell: (found.cost[cell], cell))
    return next((cell for cell in cells if not fault_in(fight, unit, cell)), wanted)
