"""T3, T10: going from cell to cell, with the free attacks that it draws."""

from collections.abc import Sequence

from domain.core.grid import Cell, cells_apart
from domain.core.say import say
from domain.state.battle import other
from domain.town import attacks
from domain.town.fight import Fight
from domain.town.figures import run_die
from domain.town.ground import cell_of
from domain.town.harm import break_holds
from domain.town.placing import half_steps_left
from domain.town.rolls import roll, trait_test
from domain.town.unit import Posture, TownUnit


def rising_cost(posture: Posture, to: Posture) -> int:
    """In half steps. Getting lower is free."""
    return 4 if posture == "prone" else 2 if to == "standing" else 0


def roll_to_run(fight: Fight, unit: TownUnit) -> None:
    unit.used += ("run",)
    unit.ran = fight.table.roll(unit, say("town.why.run"), run_die(fight.effects_of(unit)))


def set_off(fight: Fight, unit: TownUnit) -> None:
    unit.moved = True
    unit.lose("hidden")
    break_holds(fight, unit)


def left_behind(fight: Fight, unit: TownUnit, path: Sequence[Cell]) -> list[TownUnit]:
    """The enemies who would get a free attack as he steps away from them."""
    cells = [cell_of(unit), *path]
    return [
        enemy
        for enemy in fight.battle.standing(other(unit.side))
        if _may_strike_at_back(enemy, unit)
        and any(
            cells_apart(cell_of(enemy), here) <= 1 < cells_apart(cell_of(enemy), there)
            for here, there in zip(cells, path, strict=False)
        )
    ]


def walk(fight: Fight, unit: TownUnit, path: Sequence[Cell]) -> None:
    """Follow a path to its end, unless a free attack brings him down on the way."""
    if not path:
        return
    start = cell_of(unit)
    set_off(fight, unit)
    enemies = [
        enemy
        for enemy in fight.battle.standing(other(unit.side))
        if cells_apart(cell_of(enemy), start) <= len(path) + 1
    ]
    for there in path:
        here = cell_of(unit)
        beside = [
            (e, cells_apart(e.at, here) <= 1, cells_apart(e.at, there) <= 1)
            for e in enemies
            if e.at
        ]
        leave_melee(fight, unit, [enemy for enemy, was, will in beside if was and not will])
        if not unit.is_standing:
            return
        unit.at = there
        for enemy in [enemy for enemy, was, will in beside if will and not was]:
            _first_strike(fight, enemy, unit)
        if not unit.is_standing:
            return
    fight.table.tell("town.moves", unit, start=str(start), cell=str(unit.at))


def walk_at_table(fight: Fight, unit: TownUnit) -> None:
    """The player moves the figure, and says whom it leaves and whom it reaches."""
    set_off(fight, unit)
    fight.table.tell("town.table.moves", unit, steps=half_steps_left(fight, unit) // 2)
    enemies = fight.battle.standing(other(unit.side))
    able = [enemy for enemy in enemies if _may_strike_at_back(enemy, unit)]
    text = say("town.table.leaves", name=unit.name)
    leave_melee(fight, unit, fight.umpire.several(f"leaves/{unit.id}", unit, text, able))
    guards = [one for one in enemies if one.is_alert and fight.amount(one, "first_strike")]
    text = say("town.table.reaches", name=unit.name)
    for guard in fight.umpire.several(f"reaches/{unit.id}", unit, text, guards * unit.is_standing):
        _first_strike(fight, guard, unit)


def leave_melee(fight: Fight, unit: TownUnit, enemies: Sequence[TownUnit]) -> None:
    """Each gets one free attack, once in a turn."""
    for enemy in enemies:
        if not unit.is_standing or not _may_strike_at_back(enemy, unit):
            continue
        unit.used += (f"left/{enemy.id}",)
        fight.table.tell("town.leaves_melee", unit, enemy)
        if not _slips_away(fight, unit):
            attacks.free_attack(fight, enemy, unit)


def _may_strike_at_back(enemy: TownUnit, unit: TownUnit) -> bool:
    return enemy.is_alert and f"left/{enemy.id}" not in unit.used


def _slips_away(fight: Fight, unit: TownUnit) -> bool:
    if "extraction" in unit.used or not fight.amount(unit, "extraction"):
        return False
    unit.used += ("extraction",)
    return roll(fight, trait_test(fight, unit, "agility", say("town.why.extraction"))).succeeded


def _first_strike(fight: Fight, guard: TownUnit, comer: TownUnit) -> None:
    struck = [one for one in guard.used if one.startswith("first_strike/")]
    this = f"first_strike/{comer.id}"
    if (
        comer.is_standing
        and guard.is_alert
        and this not in struck
        and len(struck) < fight.amount(guard, "first_strike")
    ):
        guard.used += (this,)
        fight.table.tell("town.strikes_first", guard, comer)
        attacks.free_attack(fight, guard, comer)
