"""D2, D7: moving, retreating, turning, and getting down from a height."""

from collections.abc import Callable

from domain.combat import objectives
from domain.combat.verbs import AT_CELL, Plan, Verb, goal_of
from domain.core.grid import Cell, whole_steps
from domain.core.say import Refusal, say
from domain.doors import harm, movement, placing
from domain.doors.fight import Fight
from domain.doors.ground import cell_of
from domain.doors.layout import FACINGS, LARGEST_STEP, facing_toward
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Boost, Offer, Preview
from domain.state.battle import Deed


def move(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    """Leaving melee within half his move is a retreat, unless he chooses to `flee`."""
    movement.require_mobile(fight, unit)
    goal, left = goal_of(deed), fight.half_cells_left(unit)
    placing.require_room(fight, unit, goal)
    found = placing.routes(fight, unit, left)
    if goal not in found.cost:
        raise Refusal("doors.no.too_far", name=unit.name, cell=str(goal), cells=left // 2)
    path, cost = found.path(goal), found.cost[goal]
    engaged = movement.left_behind(fight, unit, path)
    retreats = "flee" not in deed.mods and movement.can_retreat(fight, unit, cost)

    def carry_out() -> None:
        movement.leave_melee(fight, unit, engaged, retreats=retreats)
        unit.spent += cost
        if unit.is_standing:
            movement.walk(fight, unit, path)

    def preview() -> Preview:
        lines = [say("doors.note.cells", cells=whole_steps(cost), left=(left - cost) // 2)]
        if engaged and (retreats or fight.book.is_on("flee")):
            names = tuple(enemy.name for enemy in engaged)
            lines.append(say("doors.note.retreat" if retreats else "doors.note.flee", names=names))
        return Preview(lines=tuple(lines), path=path)

    return Plan(carry_out, preview)


def move_at_table(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    movement.require_mobile(fight, unit)

    def carry_out() -> None:
        umpire, most = fight.umpire, fight.half_cells_left(unit) // 2
        text = say("doors.table.how_far", name=unit.name)
        cells = umpire.number(f"moves/{unit.id}", unit, text, most, 1, most)
        enemies = fight.enemies(unit)
        text = say("doors.table.leaves", name=unit.name)
        was_fighting = unit.in_melee or unit.began_in_melee
        engaged = umpire.several("leaves", unit, text, enemies * was_fighting)
        retreats = "flee" not in deed.mods and movement.can_retreat(fight, unit, 2 * cells)
        movement.leave_melee(fight, unit, engaged, retreats=retreats)
        unit.spent += 2 * cells
        if unit.is_standing:
            fight.table.tell("doors.table.moves", unit, cells=cells)
            fled = [enemy for enemy in enemies if unit.id in enemy.retreating_from]
            text = say("doors.table.follows", name=unit.name)
            movement.be_followed(fight, unit, umpire.several("follows", unit, text, fled, fled))

    return Plan(carry_out)


def face(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    named = [facing for facing in FACINGS if facing == deed.what]
    if not named and goal_of(deed) == unit.at:
        raise Refusal("doors.no.own_cell")
    facing = named[0] if named else facing_toward(cell_of(unit), goal_of(deed))
    way = say(f"doors.facing.{facing}")

    def carry_out() -> None:
        unit.facing = facing
        fight.table.tell("doors.faces", unit, way=way)

    return Plan(carry_out, lambda: Preview(lines=(way,)))


def drops(fight: Fight, unit: DoorsUnit) -> list[Cell]:
    """The cells beside him that are too far below to walk to."""
    layout, here = fight.map.layout, cell_of(unit)
    return [
        cell
        for cell in here.around()
        if not placing.fault_in(fight, unit, cell)
        and layout.height(here) - layout.height(cell) > LARGEST_STEP
    ]


def jump(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    movement.require_mobile(fight, unit)
    goal = goal_of(deed)
    if goal not in drops(fight, unit):
        raise Refusal("doors.no.drop", cell=str(goal))
    height = fight.map.layout.height
    storeys = (height(cell_of(unit)) - height(goal)) // 10

    def carry_out() -> None:
        unit.spent += 2
        movement.walk(fight, unit, [goal])
        harm.fall(fight, unit, storeys)

    note = say("doors.note.fall", dice=storeys)
    return Plan(carry_out, lambda: Preview(lines=(note,), path=(goal,)))


def take(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    objectives.prize_within_reach(fight.battle, fight.mission, unit)
    return Plan(lambda: objectives.take(fight.battle, fight.mission, unit, fight.table))


def offered_if(
    verb: str, holds: Callable[[Fight, DoorsUnit], object]
) -> Callable[[Fight, DoorsUnit], list[Offer]]:
    return lambda fight, unit: (
        [Offer(Deed(verb), say(f"deeds.{verb}"))] if holds(fight, unit) else []
    )


def _move_forms(fight: Fight, unit: DoorsUnit) -> list[Offer]:
    is_engaged = unit.at and fight.ground.beside(unit, fight.enemies(unit))
    boosts = (
        (Boost("flee", say("doors.style.flee")),)
        if is_engaged and fight.book.is_on("retreat")
        else ()
    )
    return [Offer(Deed("move"), say("deeds.move"), boosts=boosts)]


VERBS = {
    "move": Verb(move, "move", AT_CELL, _move_forms),
    "face": Verb(face, "free", AT_CELL),
    "jump": Verb(jump, "move", AT_CELL, offered_if("jump", lambda f, u: u.at and drops(f, u))),
    "take": Verb(take, "deed", forms=offered_if("take", lambda f, u: f.battle.prizes)),
}
AT_TABLE = {"move": Verb(move_at_table, "move")}
