"""D2, D5, D7: going from cell to cell, past all who may interrupt it."""

from collections.abc import Sequence

from domain.core.grid import Cell, cells_apart, steps_apart
from domain.core.say import Refusal
from domain.doors import melee, shooting
from domain.doors.fight import Fight
from domain.doors.ground import cell_of
from domain.doors.layout import facing_toward
from domain.doors.unit import DoorsUnit


def require_mobile(fight: Fight, unit: DoorsUnit) -> None:
    if unit.prone:
        raise Refusal("doors.no.prone", name=unit.name)
    if unit.holding:
        raise Refusal("doors.no.holding", name=unit.name)
    if fight.battle.stage == "enemy_acts":
        raise Refusal("doors.no.moves_over")
    if fight.half_cells_left(unit) < 2:
        raise Refusal("doors.no.move_left", name=unit.name)


def left_behind(fight: Fight, unit: DoorsUnit, path: Sequence[Cell]) -> list[DoorsUnit]:
    """The enemies whose melee he leaves."""
    ground = fight.map
    engaged = ground.beside(unit, fight.enemies(unit))
    return [
        enemy for enemy in engaged if not all(ground.beside_cell(cell, [enemy]) for cell in path)
    ]


def can_retreat(fight: Fight, unit: DoorsUnit, cost: int) -> bool:
    """At half speed he draws no attack."""
    return fight.book.is_on("retreat") and unit.spent + cost <= fight.move(unit)


def leave_melee(
    fight: Fight, unit: DoorsUnit, enemies: Sequence[DoorsUnit], *, retreats: bool
) -> None:
    if enemies and retreats:
        unit.limit = min(fight.move(unit), unit.spent + fight.half_cells_left(unit))
        unit.retreating_from = tuple(enemy.id for enemy in enemies)
        fight.table.tell("doors.retreats", unit)
    elif fight.book.is_on("flee"):
        for enemy in enemies:
            melee.interrupt(fight, "parting_blow", enemy, unit, "target_fleeing")


def be_followed(fight: Fight, follower: DoorsUnit, reached: Sequence[DoorsUnit]) -> None:
    """One who retreated may strike out of turn at an enemy who comes after him."""
    for enemy in reached:
        if follower.id in enemy.retreating_from:
            enemy.retreating_from = ()
            melee.interrupt(fight, "riposte", enemy, follower)


def _ambushes(fight: Fight, unit: DoorsUnit, path: Sequence[Cell]) -> dict[Cell, list[DoorsUnit]]:
    """Each waiting shooter is offered his shot where the mover is nearest and he has a line."""
    start = cell_of(unit)
    found: dict[Cell, list[DoorsUnit]] = {}
    for shooter in fight.enemies(unit):
        if shooting.can_react(fight, shooter):
            post = cell_of(shooter)
            closer = [cell for cell in path if steps_apart(cell, post) <= steps_apart(start, post)]
            for unit.at in sorted(closer, key=lambda cell: steps_apart(cell, post)):
                if shooting.chance_shot(fight, shooter, unit, shooter.weapon):
                    found.setdefault(unit.at, []).append(shooter)
                    break
    unit.at = start
    return found


def _last_throw(
    fight: Fight, unit: DoorsUnit, path: Sequence[Cell], target: DoorsUnit
) -> Cell | None:
    """The last cell of a charge in which its target can throw at the charger."""
    start, found = cell_of(unit), None
    for unit.at in reversed((start, *path[:-1])):
        if shooting.throw_against(fight, target, unit):
            found = unit.at
            break
    unit.at = start
    return found


def walk(
    fight: Fight, unit: DoorsUnit, path: Sequence[Cell], *, charging: DoorsUnit | None = None
) -> None:
    """Follow a path to its end, unless he is brought down on the way."""
    start, ambushes = cell_of(unit), _ambushes(fight, unit, path)
    thrown_at = _last_throw(fight, unit, path, charging) if charging else None
    for there in path:
        if charging and unit.at == thrown_at and unit.is_standing:
            shooting.throw_at_charger(fight, charging, unit)
        if not unit.is_standing:
            return
        unit.facing, unit.at = facing_toward(cell_of(unit), there), there
        for shooter in ambushes.get(there, ()):
            if unit.is_standing:
                shooting.react(fight, shooter, unit)
    if not unit.is_standing:
        return
    fight.table.tell("doors.moves", unit, start=str(start), cell=str(unit.at))
    reached = fight.map.beside(unit, fight.enemies(unit))
    if reached:
        melee.turn_to(unit, min(reached, key=lambda one: cells_apart(start, cell_of(one))))
    be_followed(fight, unit, reached)
