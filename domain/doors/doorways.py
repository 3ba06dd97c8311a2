"""D11: how each door of a dungeon stands, and who can reach it."""

from domain.core.grid import Cell, cells_apart
from domain.core.say import say
from domain.doors.fight import Fight
from domain.doors.ground import cell_of
from domain.doors.layout import Door
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Mark

_SYMBOLS = {"shut": "]", "spiked": "[", "held": ")"}


def is_open(fight: Fight, door: Door) -> bool:
    return door[0] in fight.battle.opened


def spiked_by(fight: Fight, door: Door) -> int:
    """The side whose spike is in it, or 0."""
    return next((side for cell, side in fight.battle.spikes if cell == door[0]), 0)


def holders(fight: Fight, door: Door) -> list[DoorsUnit]:
    return [
        unit
        for unit in fight.battle.units
        if unit.braces == door[0] and fight.is_able(unit) and not (unit.prone or unit.attacked)
        if door in within_reach(fight, unit)
    ]


def within_reach(fight: Fight, unit: DoorsUnit) -> list[Door]:
    here, layout = cell_of(unit), fight.map.layout
    return [
        door
        for door in layout.doors
        if any(cells_apart(here, cell) <= 1 for cell in door)
        and abs(layout.height(here) - layout.height(door[0])) < 10
    ]


def needed_to_force(fight: Fight, unit: DoorsUnit, door: Door) -> int:
    """On a d6. It is 0 if no enemy has spiked the door or holds it."""
    figures = fight.book.figures
    is_spiked = spiked_by(fight, door) not in (0, unit.side)
    is_held = any(one.side != unit.side for one in holders(fight, door))
    if is_spiked and is_held:
        return min(6, max(figures.forces_spiked, figures.forces_held) + 1)
    return figures.forces_spiked if is_spiked else figures.forces_held if is_held else 0


def swing(fight: Fight, door: Door, *, opens: bool) -> None:
    """Either way it is left with no spike in it, and nobody holding it."""
    battle, key = fight.battle, door[0]
    battle.opened = tuple(sorted({*battle.opened, key} if opens else {*battle.opened} - {key}))
    battle.spikes = tuple(spike for spike in battle.spikes if spike[0] != key)
    for unit in battle.units:
        if unit.braces == key:
            unit.braces = None
    fight.map.layout = fight.book.layout(fight.mission.map).with_open(battle.opened)


def marks(fight: Fight) -> dict[Cell, Mark]:
    found: dict[Cell, Mark] = {}
    for door in () if fight.battle.is_at_table else fight.map.layout.doors:
        if not is_open(fight, door):
            state = "held" if holders(fight, door) else "shut"
            state = "spiked" if spiked_by(fight, door) else state
            mark = Mark(_SYMBOLS[state], say(f"dungeon.mark.{state}"), solid=True)
            found |= dict.fromkeys(door, mark)
    return found
