"""D6: charging, and leaping on a foe from above."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.dice import Dice
from domain.core.grid import Cell, cells_apart, line, steps_apart
from domain.core.say import Refusal, say
from domain.doors import attacks, harm, melee, morale, movement, placing, shooting
from domain.doors.attacks import Attack
from domain.doors.deeds.moving import drops, offered_if
from domain.doors.deeds.striking import melee_forms, require_weapon, style_of
from domain.doors.fight import Fight
from domain.doors.forecast import foreseen
from domain.doors.ground import cell_of
from domain.doors.layout import CELLS_PER_INCH
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Preview
from domain.state.battle import Deed

HIGHEST_LEAP = 60


def charge_bonus(fight: Fight, unit: DoorsUnit) -> int:
    """In cells: two inches for a rider, one at Move 9 or more, and no charge at all below 6."""
    if unit.mount:
        return 2 * CELLS_PER_INCH
    if fight.move(unit) < 2 * CELLS_PER_INCH:
        raise Refusal("doors.no.too_slow", name=unit.name)
    return CELLS_PER_INCH * (fight.move(unit) >= 3 * CELLS_PER_INCH)


def _clear_part(fight: Fight, unit: DoorsUnit, cells: tuple[Cell, ...]) -> list[Cell]:
    """As much of a straight run as is open floor with nobody on it."""
    layout, closed = fight.map.layout, placing.barred(fight, unit)
    run, here = [], cell_of(unit)
    for there in cells:
        is_level = there in dict(layout.exits(here)) and layout.board.is_open(there)
        if not is_level or there in closed or fight.battle.standing_at(there):
            break
        run.append(here := there)
    return run


def _run_up(fight: Fight, unit: DoorsUnit, target: DoorsUnit, most: int) -> tuple[Cell, ...]:
    start, goal = cell_of(unit), cell_of(target)
    cells = line(start, goal)
    last = next((n for n, cell in enumerate(cells) if cells_apart(cell, goal) == 1), -1)
    path = cells[: last + 1]
    if not path or steps_apart(start, path[-1]) < CELLS_PER_INCH:
        raise Refusal("doors.no.too_close", target=target.name, cells=CELLS_PER_INCH)
    if steps_apart(start, path[-1]) > most:
        raise Refusal("doors.no.beyond_charge", target=target.name, cells=most)
    if len(_clear_part(fight, unit, path)) < len(path) or not fight.map.beside_cell(
        path[-1], [target]
    ):
        raise Refusal("doors.no.clear_run", name=unit.name, target=target.name)
    placing.require_room(fight, unit, path[-1])
    return path


@contextmanager
def _standing_at(unit: DoorsUnit, cell: Cell | None) -> Iterator[None]:
    """To work out a blow from where he will be."""
    was, unit.at = unit.at, cell
    try:
        yield
    finally:
        unit.at = was


def _outreaches(fight: Fight, target: DoorsUnit, unit: DoorsUnit, arcs: tuple[str, ...]) -> bool:
    is_longer = fight.length(target) > fight.length(unit) and not target.acted
    is_aware = is_longer and fight.sees(target, unit) and fight.ground.arc(unit, target) in arcs
    return is_aware and melee.can_strike(fight, target)


def _preview(planned: Attack, path: tuple[Cell, ...], is_outreached: bool) -> Preview:
    plain = planned.preview()
    return replace(plain, path=path, promise=plain.promise - 0.1 * is_outreached)


def charge(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    battle = fight.battle
    movement.require_mobile(fight, unit)
    most = fight.half_cells_left(unit) // 2 + charge_bonus(fight, unit)
    if unit.wavering:
        raise Refusal("doors.no.wavering", name=unit.name)
    if unit.charged_in >= battle.round - 1:
        raise Refusal("doors.no.charged_lately", name=unit.name)
    target, start = fight.enemy_of(unit, deed), unit.at
    if "unhorse" in deed.mods:
        most -= (fight.move(unit) + 1) // 2  # D9: it costs half of his move.
    path = () if battle.is_at_table else _run_up(fight, unit, target, most)
    run = steps_apart(start, path[-1]) if start else CELLS_PER_INCH
    style = ("charge", *style_of(fight, unit, target, deed))
    with _standing_at(unit, path[-1] if path else None):
        require_weapon(fight, unit)
        planned = attacks.melee(fight, unit, target, *style)
        is_outreached = _outreaches(fight, target, unit, ("front",))

    def carry_out() -> None:
        unit.charged_in, unit.charging, unit.limit = battle.round, target.id, 0
        unit.spent += 2 * run
        fight.table.tell("doors.charges", unit, target)
        _close_in(fight, unit, target, path)
        # He may have thrown the longer weapon meanwhile.
        if is_outreached and fight.length(target) > fight.length(unit):
            melee.interrupt(fight, "first_strike", target, unit)
        if (
            not target.is_standing
            or not melee.can_strike(fight, unit)
            or battle.stage == "enemy_moves"
        ):
            return
        melee.strike(fight, attacks.melee(fight, unit, target, *style), target)
        if not target.is_standing and fight.book.is_on("follow_through"):
            _follow_through(fight, unit, start, target, most - run)
        else:
            melee.step_in(fight, unit, target)

    return Plan(carry_out, lambda: _preview(planned, path, is_outreached))


def _close_in(fight: Fight, unit: DoorsUnit, target: DoorsUnit, path: tuple[Cell, ...]) -> None:
    if path:
        movement.leave_melee(fight, unit, movement.left_behind(fight, unit, path), retreats=False)
        if unit.is_standing:
            movement.walk(fight, unit, path, charging=target)
    else:
        shooting.throw_at_charger(fight, target, unit)
    if unit.is_standing:
        melee.turn_to(unit, target)
        morale.terrify(fight, unit, target)


def _follow_through(
    fight: Fight, unit: DoorsUnit, start: Cell | None, slain: DoorsUnit, left: int
) -> None:
    """He must go on in a straight line: what is left of his move, and half of it at most."""
    most = min(left, fight.move(unit) // 2)
    if most < 1 or not unit.is_standing:
        return
    fight.table.tell("doors.follows_through", unit, cells=most)
    if start is None or slain.at is None:
        return
    here, goal = cell_of(unit), slain.at
    beyond = Cell(goal.x + most * (goal.x - start.x), goal.y + most * (goal.y - start.y))
    ahead = (goal, *line(goal, beyond)[:most])
    path = _clear_part(
        fight, unit, tuple(cell for cell in ahead if steps_apart(here, cell) <= most)
    )
    while path and placing.fault_in(fight, unit, path[-1]):
        path.pop()
    if path:
        movement.walk(fight, unit, path)


def _drop_on(fight: Fight, unit: DoorsUnit, target: DoorsUnit) -> tuple[Cell | None, int]:
    """Where he lands, and how many times 10 feet he falls."""
    if fight.battle.is_at_table:
        text = say("doors.table.leap", name=unit.name)
        return None, fight.umpire.number("leap", unit, text, 10, 10, HIGHEST_LEAP) // 10
    storeys = fight.ground.rise(unit, target) // 10
    landings = [cell for cell in drops(fight, unit) if fight.map.beside_cell(cell, [target])]
    if storeys < 1 or not landings:
        raise Refusal("doors.no.leap", name=unit.name, target=target.name)
    return landings[0], storeys


def leap(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    movement.require_mobile(fight, unit)
    require_weapon(fight, unit)
    target = fight.enemy_of(unit, deed)
    landing, storeys = _drop_on(fight, unit, target)
    planned, weapon = attacks.melee(fight, unit, target, "leap"), attacks.damage_of(fight, unit)
    planned = planned._replace(damage=Dice(weapon.sides + (6,) * storeys, weapon.plus))
    is_outreached = _outreaches(fight, target, unit, ("front", "flank"))

    def carry_out() -> None:
        melee.spend_attack(unit)
        fight.table.tell("doors.leaps", unit, target, feet=10 * storeys)
        if is_outreached:
            melee.interrupt(fight, "first_strike", target, unit)
        unit.at, unit.spent = landing, unit.spent + 2
        lands = unit.is_standing and melee.exchange(fight, planned, target)
        harm.fall(fight, unit, storeys - lands)
        melee.step_in(fight, unit, target)

    def preview() -> Preview:
        plain = _preview(planned, (landing,) if landing else (), is_outreached)
        note = say("doors.note.leap", hit=storeys - 1, miss=storeys)
        risk = 0.3 * (storeys - planned.chance)
        return replace(plain, lines=(*plain.lines, note), promise=plain.promise - risk)

    return Plan(carry_out, preview)


def _may_leap(fight: Fight, unit: DoorsUnit) -> bool:
    return fight.battle.is_at_table or bool(unit.at and drops(fight, unit))


VERBS = {
    "charge": Verb(foreseen(charge), "charge", AT_UNIT, melee_forms("charge")),
    "leap": Verb(foreseen(leap), "attack", AT_UNIT, offered_if("leap", _may_leap)),
}
