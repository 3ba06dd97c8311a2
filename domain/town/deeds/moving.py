"""T2, T3: moving, running, climbing and changing posture."""

from collections.abc import Sequence
from dataclasses import replace

from domain.combat import objectives
from domain.combat.verbs import AT_CELL, Plan, Verb, goal_of
from domain.core.dice import Dice
from domain.core.grid import Cell, Routes, cells_apart, whole_steps
from domain.core.say import Refusal, Say, say
from domain.core.table import Chance
from domain.ruleset.views import Offer, Preview
from domain.state.battle import Deed, other
from domain.town import harm, movement, placing
from domain.town.fight import Fight
from domain.town.figures import run_die
from domain.town.ground import cell_of, upright_size
from domain.town.plans import preview_of
from domain.town.rolls import Test, action_mods, roll, trait_test
from domain.town.unit import Posture, TownUnit

FALL = Dice((6, 6))
_FELL_SHORT = "fell_short"
_POSTURES: dict[str, Posture] = {"stand": "standing", "sit": "sitting", "drop": "prone"}


def require_mobile(unit: TownUnit) -> None:
    if unit.held_by:
        raise Refusal("town.no.held", name=unit.name)
    if unit.still:
        raise Refusal("town.no.keeping_still", name=unit.name)


def budget(fight: Fight, unit: TownUnit, verb: str) -> int:
    """The most half steps that the deed could cover."""
    luck = 2 * run_die(fight.effects_of(unit)) if verb == "run" else 0
    return placing.half_steps_left(fight, unit) + luck


def _straggler_at(fight: Fight, unit: TownUnit, cell: Cell) -> TownUnit | None:
    """A comrade who is there only because he did not get where he was going this turn."""
    comrades = (one for one in fight.battle.standing(unit.side) if one is not unit)
    return next((one for one in comrades if one.at == cell and _FELL_SHORT in one.used), None)


def _route(fight: Fight, unit: TownUnit, deed: Deed) -> tuple[Cell, Routes]:
    goal, most = goal_of(deed), budget(fight, unit, deed.verb)
    straggler = _straggler_at(fight, unit, goal)
    if not straggler:
        placing.require_free(fight, unit, goal)
    found = placing.routes(fight, unit, most)
    if goal not in found.cost:
        raise Refusal("town.no.too_far", name=unit.name, cell=str(goal), steps=most // 2)
    return _next_best(fight, unit, found, goal) if straggler else goal, found


def _next_best(fight: Fight, unit: TownUnit, found: Routes, goal: Cell) -> Cell:
    """The nearest cell, and of those one beside the enemies whom he was going to meet."""
    enemies = [cell_of(one) for one in fight.battle.standing(other(unit.side))]
    met = {one for one in enemies if cells_apart(one, goal) <= 1}

    def loss(cell: Cell) -> tuple[int, int, int, Cell]:
        meets = {one for one in enemies if cells_apart(one, cell) <= 1}
        return cells_apart(cell, goal), len(met ^ meets), found.cost.get(cell, 0), cell

    return min((cell_of(unit), *placing.destinations(fight, unit, found)), key=loss)


def _give_way(fight: Fight, unit: TownUnit, deed: Deed) -> None:
    if straggler := _straggler_at(fight, unit, goal_of(deed)):
        unit.used += (_FELL_SHORT,)  # He may be in a third man's way in his turn.
        fight.table.tell("reading.stops_near", unit, straggler, cell=str(straggler.at))


def _warnings(fight: Fight, unit: TownUnit, path: Sequence[Cell]) -> tuple[Say, ...]:
    names = tuple(enemy.name for enemy in movement.left_behind(fight, unit, path))
    return (say("town.note.free_attacks", names=names),) if names else ()


def move(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    require_mobile(unit)
    left = placing.half_steps_left(fight, unit)
    if left < 2:
        raise Refusal("town.no.steps_left", name=unit.name)
    goal, found = _route(fight, unit, deed)
    path, cost = found.path(goal), found.cost[goal]

    def carry_out() -> None:
        _give_way(fight, unit, deed)
        unit.spent += cost
        movement.walk(fight, unit, path)

    def preview() -> Preview:
        steps = say("town.note.steps", steps=whole_steps(cost), left=(left - cost) // 2)
        return Preview(lines=(steps, *_warnings(fight, unit, path)), path=path)

    return Plan(carry_out, preview)


def run(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    require_mobile(unit)
    if "run" in unit.used:
        raise Refusal("town.no.once_a_turn", name=unit.name)
    goal, found = _route(fight, unit, deed)

    def carry_out() -> None:
        _give_way(fight, unit, deed)
        movement.roll_to_run(fight, unit)
        path = as_far_as_he_can(fight, unit, found, goal)
        if (path[-1] if path else unit.at) != goal:
            unit.used += (_FELL_SHORT,)
            fight.table.tell("town.falls_short", unit, cell=str(goal))
        unit.spent += found.cost[path[-1]] if path else 0
        movement.walk(fight, unit, path)

    def preview() -> Preview:
        die, path = run_die(fight.effects_of(unit)), found.path(goal)
        needed = max(1, whole_steps(found.cost[goal] - placing.half_steps_left(fight, unit)))
        arrives = (die - needed + 1) / die
        odds = (
            Chance(say("town.odds.short"), 1 - arrives),
            Chance(say("town.odds.arrives"), arrives),
        )
        line = say("town.note.run", steps=whole_steps(found.cost[goal]), needed=needed, die=die)
        return Preview(lines=(line, *_warnings(fight, unit, path)), odds=odds, path=path)

    return Plan(carry_out, preview)


def as_far_as_he_can(fight: Fight, unit: TownUnit, found: Routes, goal: Cell) -> tuple[Cell, ...]:
    path, left = found.path(goal), placing.half_steps_left(fight, unit)
    while path and (found.cost[path[-1]] > left or not placing.is_free(fight, unit, path[-1])):
        path = path[:-1]
    return path


def climbable(fight: Fight, unit: TownUnit) -> list[Cell]:
    landscape, upright = fight.map.landscape, upright_size(fight.book, unit)
    perch = landscape.perch(cell_of(unit), upright)
    return [
        cell
        for cell in cell_of(unit).around()
        if landscape.size.get(cell, 0) >= max(upright, perch + 1)
        and placing.is_free(fight, unit, cell)
    ]


def climbing_test(fight: Fight, unit: TownUnit) -> Test:
    return trait_test(fight, unit, "climbing", say("town.why.climb"), action_mods(fight, unit))


def fall(fight: Fight, unit: TownUnit) -> None:
    harm.strike(fight, harm.Blow(unit, unit, say("town.why.fall"), FALL))


def climb(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    require_mobile(unit)
    cells = climbable(fight, unit)
    if not cells:
        raise Refusal("town.no.nothing_to_climb", name=unit.name)
    goal = goal_of(deed)
    if goal not in cells or cells_apart(goal, cell_of(unit)) != 1:
        raise Refusal("town.no.cannot_climb", cell=str(goal))
    test = climbing_test(fight, unit)

    def carry_out() -> None:
        rolled = roll(fight, test)
        if rolled.succeeded:
            movement.walk(fight, unit, [goal])
        elif rolled.is_critical:
            fall(fight, unit)

    def preview() -> Preview:
        plain = preview_of(test)
        return replace(plain, lines=plain.lines + _warnings(fight, unit, [goal]), path=(goal,))

    return Plan(carry_out, preview)


def change_posture(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    """That alone is not moving. One too slow to pay for it may rise with his whole move."""
    posture = _POSTURES[deed.verb]
    if unit.posture == posture:
        raise Refusal("town.no.same_posture", name=unit.name)
    cost = 0 if posture == "prone" else movement.rising_cost(unit.posture, posture)
    if unit.spent and cost > placing.half_steps_left(fight, unit):
        raise Refusal("town.no.steps_left", name=unit.name)

    def carry_out() -> None:
        unit.spent += cost
        unit.posture = posture
        fight.table.tell(f"town.takes_posture.{posture}", unit)

    return Plan(carry_out)


def take(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    objectives.prize_within_reach(fight.battle, fight.mission, unit)
    return Plan(lambda: objectives.take(fight.battle, fight.mission, unit, fight.table))


def _posture_forms(verb: str) -> Verb[Fight, TownUnit]:
    def forms(fight: Fight, unit: TownUnit) -> list[Offer]:
        return [Offer(Deed(verb), say(f"deeds.{verb}"))] if unit.posture != _POSTURES[verb] else []

    return Verb(change_posture, "free", forms=forms)


def _take_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [Offer(Deed("take"), say("deeds.take"))] if fight.battle.prizes else []


VERBS = {
    "move": Verb(move, "free", AT_CELL),
    "run": Verb(run, aim=AT_CELL),
    **{verb: _posture_forms(verb) for verb in _POSTURES},
    "climb": Verb(climb, aim=AT_CELL),
    "take": Verb(take, forms=_take_forms),
}
