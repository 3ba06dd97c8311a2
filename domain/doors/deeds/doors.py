"""D11: opening, forcing, shutting, spiking and holding a door."""

from collections.abc import Callable

from domain.combat.verbs import AT_NOTHING, Plan, Verb, goal_of
from domain.core.grid import Cell
from domain.core.say import Refusal, say
from domain.doors import doorways
from domain.doors.deeds.moving import offered_if
from domain.doors.fight import Fight
from domain.doors.ground import cell_of
from domain.doors.layout import Door, arc_of, facing_toward
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Preview
from domain.state.battle import Deed


def _door(fight: Fight, unit: DoorsUnit, deed: Deed, *, is_open: bool) -> Door:
    """The door that he names, or else one beside him; of two, the one in front of him."""
    near = doorways.within_reach(fight, unit)
    if deed.cells or deed.units:
        near = [door for door in near if goal_of(deed) in door]
    if not near:
        raise Refusal("dungeon.no.door", name=unit.name)
    fit = [door for door in near if doorways.is_open(fight, door) == is_open]
    if not fit:
        raise Refusal("dungeon.no.is_shut" if is_open else "dungeon.no.is_open")
    if unit.prone or unit.holding:
        raise Refusal("doors.no.prone" if unit.prone else "doors.no.holding", name=unit.name)

    def is_ahead(cell: Cell) -> bool:
        return arc_of(unit.facing, facing_toward(cell_of(unit), cell)) == "front"

    return max(fit, key=lambda door: any(map(is_ahead, door)))


def _plan(carry_out: Callable[[], None], door: Door, note: str, **args: float) -> Plan:
    return Plan(carry_out, lambda: Preview(lines=(say(f"dungeon.note.{note}", **args),), path=door))


def open_door(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    """A spike, or an enemy's shoulder, makes it his action."""
    door = _door(fight, unit, deed, is_open=False)
    needed, table, cell = doorways.needed_to_force(fight, unit, door), fight.table, str(door[0])
    is_work = bool(needed or doorways.spiked_by(fight, door))
    if is_work and unit.acted:
        raise Refusal("doors.no.acted", name=unit.name)
    if is_work and fight.battle.stage == "enemy_moves":
        raise Refusal("doors.no.moves_only")

    def carry_out() -> None:
        if is_work:
            unit.acted, unit.parrying = True, False
        if not needed:
            table.tell("dungeon.unspikes" if is_work else "dungeon.opens", unit, cell=cell)
        elif table.roll(unit, say("dungeon.why.force", needed=needed), 6) >= needed:
            table.tell("dungeon.forces", unit, cell=cell)
        else:
            table.tell("dungeon.stays_shut", unit, cell=cell)
            return
        doorways.swing(fight, door, opens=True)
        unit.paused_at = unit.spent

    if needed:
        return _plan(carry_out, door, "force", needed=needed, chance=(7 - needed) / 6)
    return _plan(carry_out, door, "unspike" if is_work else "open")


def shut(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    door, battle = _door(fight, unit, deed, is_open=True), fight.battle
    if any(map(battle.standing_at, door)) or any(prize.at in door for prize in battle.prizes):
        raise Refusal("dungeon.no.in_doorway")

    def carry_out() -> None:
        doorways.swing(fight, door, opens=False)
        fight.table.tell("dungeon.shuts", unit, cell=str(door[0]))

    return _plan(carry_out, door, "shut")


def spike(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    door = _door(fight, unit, deed, is_open=False)
    if doorways.spiked_by(fight, door):
        raise Refusal("dungeon.no.is_spiked")
    if not unit.weapon:
        raise Refusal("dungeon.no.hammer", name=unit.name)

    def carry_out() -> None:
        fight.battle.spikes += ((door[0], unit.side),)
        fight.table.tell("dungeon.spikes", unit, cell=str(door[0]))

    return _plan(carry_out, door, "spike", needed=fight.book.figures.forces_spiked)


def brace(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    door = _door(fight, unit, deed, is_open=False)

    def carry_out() -> None:
        unit.braces = door[0]
        fight.table.tell("dungeon.braces", unit, cell=str(door[0]))

    return _plan(carry_out, door, "brace", needed=fight.book.figures.forces_held)


def _verb(
    key: str, plan: Callable[[Fight, DoorsUnit, Deed], Plan], cost: str
) -> Verb[Fight, DoorsUnit]:
    """It needs no aiming, though a typed order may name the door's cell."""
    forms = offered_if(key, lambda fight, unit: unit.at and doorways.within_reach(fight, unit))
    return Verb(plan, cost, lambda fight, deed: AT_NOTHING, forms, slots=("cell",))


VERBS = {
    "open": _verb("open", open_door, "deed"),
    "shut": _verb("shut", shut, "deed"),
    "spike": _verb("spike", spike, "action"),
    "brace": _verb("brace", brace, "action"),
}
