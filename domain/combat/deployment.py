"""Putting fighters on the map before the first turn."""

from domain.core.grid import Cell, area, cells_apart
from domain.core.say import Refusal
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Unit, other


def zone(rules: Rules, mission: str, side: int) -> list[Cell]:
    board = rules.board(mission)
    cells = area(rules.pack.missions[mission].zones[side - 1])
    return [cell for cell in cells if board.is_open(cell)]


def line_up(battle: Battle, rules: Rules) -> None:
    """Start each side together at the front of its zone, so that deploying can be skipped."""
    for side in (1, 2):
        cells, units = zone(rules, battle.mission, side), battle.standing(side)
        if len(units) > len(cells):
            name = battle.side(side).name
            raise Refusal("battle.zone_too_small", warband=name, cells=len(cells))
        home, enemy = _middle(cells), _middle(zone(rules, battle.mission, other(side)))
        front = min(cells, key=lambda cell: (2 * _far(cell, enemy) + _far(cell, home), cell))
        cells.sort(key=lambda cell: (cells_apart(cell, front), _far(cell, enemy), cell))
        for unit, cell in zip(units, cells, strict=False):
            unit.at = cell


def place(battle: Battle, rules: Rules, unit: Unit, cell: Cell) -> None:
    """Move him within his zone. A comrade who stands there takes his old place."""
    if cell not in zone(rules, battle.mission, unit.side):
        raise Refusal("battle.outside_zone", cell=str(cell))
    if comrade := battle.standing_at(cell):
        comrade.at = unit.at
    unit.at = cell


def _middle(cells: list[Cell]) -> complex:
    return sum(complex(*cell) for cell in cells) / len(cells)


def _far(cell: Cell, point: complex) -> float:
    return abs(complex(*cell) - point)
