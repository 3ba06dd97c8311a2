"""T9: whom each kind of power reaches, and what it does to them."""

from collections.abc import Callable
from typing import NamedTuple

from domain.combat.verbs import NeedsTarget, goal_of
from domain.core.dice import total
from domain.core.grid import Cell, Routes, cells_apart
from domain.core.say import Refusal, say, term
from domain.core.table import Question
from domain.state.battle import Deed
from domain.town import attacks, harm, movement, placing
from domain.town.deeds import aid
from domain.town.fight import Fight
from domain.town.ground import cell_of
from domain.town.plans import present_unit
from domain.town.powers import Casting
from domain.town.terrain import MEDIUM, Body
from domain.town.unit import DYING, Kept, TownUnit


class Working(NamedTuple):
    """A casting that has been aimed. `take_effect` is told whether the roll was a raise."""

    targets: list[TownUnit]
    take_effect: Callable[[bool], None]
    area: tuple[Cell, ...] = ()
    blows: tuple[harm.Blow, ...] = ()


def cells_within(fight: Fight, centre: Cell, steps: int) -> tuple[Cell, ...]:
    span = range(-steps, steps + 1)
    square = (Cell(centre.x + dx, centre.y + dy) for dy in span for dx in span)
    ground = fight.map
    return tuple(
        cell
        for cell in square
        if cell in ground.landscape.size and ground.is_in_range(centre, cell, steps)
    )


def template(fight: Fight, centre: Cell, radius: int) -> tuple[Cell, ...]:
    """Radius 1 is the cell and its eight neighbours; 2 adds the four cells two steps straight."""
    span = range(-radius, radius + 1)
    cells = (
        Cell(centre.x + dx, centre.y + dy)
        for dy in span
        for dx in span
        if dx * dx + dy * dy <= max(radius * radius, 2 * bool(radius))
    )
    return tuple(cell for cell in cells if cell in fight.map.landscape.size)


def around(fight: Fight, caster: TownUnit, casting: Casting) -> list[TownUnit]:
    """An aura or a mass boost reaches everyone in range, friend or foe, and the caster too."""
    power = casting.power
    others = [
        unit
        for unit in fight.present()
        if unit is not caster and (unit.side == caster.side or not power.allies_only)
    ]
    near = fight.ground.near(caster, power.range or 1, others, "aura")
    return [unit for unit in fight.present() if unit is caster or any(unit is one for one in near)]


def _targets(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> list[TownUnit]:
    power = casting.power
    if power.spread:
        return around(fight, caster, casting)
    if not power.range:
        return [caster]
    if not deed.units:
        raise NeedsTarget("battle.needs_target")
    if len(deed.units) > power.targets or deed.cells:
        raise Refusal("battle.too_many_targets", most=power.targets)
    targets = [present_unit(fight, one) for one in deed.units]
    for target in targets:
        if target is not caster:
            fight.ground.require_sight(caster, target, power.range)
    return targets


def _area(fight: Fight, caster: TownUnit, casting: Casting) -> tuple[Cell, ...]:
    if casting.power.spread and caster.at:
        return cells_within(fight, caster.at, casting.power.range or 1)
    return ()


def keep(
    fight: Fight,
    caster: TownUnit,
    casting: Casting,
    targets: list[TownUnit],
    *,
    raised: bool = False,
    cells: tuple[Cell, ...] = (),
    botched: bool = False,
) -> None:
    """Casting it again on the same targets takes the place of the first, unless that is better."""
    power, is_aura = casting.power, casting.power.spread == "aura"
    kept = Kept(
        caster=caster.id,
        kind=casting.kind,
        power=casting.id,
        targets=() if is_aura else tuple(target.id for target in targets),
        aura=(power.range or 1) if is_aura else 0,
        allies_only=power.allies_only,
        effects=power.effects | power.raise_effects if raised else power.effects,
        edges=casting.edges,
        cells=cells,
        botched=botched,
    )
    same = (kept.caster, kept.power, kept.targets, kept.cells, botched)
    battle = fight.battle
    rest = (
        one
        for one in battle.kept
        if (one.caster, one.power, one.targets, one.cells, one.botched) != same
        or one.strength > kept.strength
        or one.aura > kept.aura
    )
    battle.kept = (*rest, kept)
    names = tuple(target.name for target in targets)
    message = "town.keeps_aura" if is_aura else "town.keeps" if names else "town.keeps_wall"
    if not botched:
        fight.table.tell(message, caster, power=casting.name, names=names, range=power.range)


def damaging(
    fight: Fight,
    caster: TownUnit,
    casting: Casting,
    targets: list[TownUnit],
    area: tuple[Cell, ...],
) -> Working:
    dice = fight.book.dice(casting.power.damage)
    blows = tuple(
        harm.Blow(
            caster,
            target,
            casting.name,
            attacks.with_giant_dice(fight, caster, target, dice),
            stopped_by="spell_armor",
        )
        for target in targets
    )

    def take_effect(raised: bool) -> None:
        for blow in blows:
            if blow.target.is_present:
                harm.strike(fight, blow)

    return Working(targets, take_effect, area, blows)


def strike(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    """Bolts left over go to the last target named."""
    targets = _targets(fight, caster, casting, deed)
    if not casting.power.spread:
        targets += targets[-1:] * (casting.power.targets - len(targets))
    return damaging(fight, caster, casting, targets, _area(fight, caster, casting))


def blast(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    named = len(deed.units) == 1 and not deed.cells
    centre = cell_of(present_unit(fight, deed.units[0])) if named else goal_of(deed)
    _require_cell_in_sight(fight, caster, centre, casting.power.range)
    area = template(fight, centre, casting.power.amount)
    targets = [unit for unit in fight.present() if unit.at in area]
    return damaging(fight, caster, casting, targets, area)


def _require_cell_in_sight(fight: Fight, caster: TownUnit, cell: Cell, steps: int) -> None:
    landscape = fight.map.landscape
    if cell not in landscape.size:
        raise Refusal("town.no.off_map", cell=str(cell))
    there = fight.battle.standing_at(cell)
    body = fight.map.body(there) if there else Body(cell, MEDIUM)
    fight.map.require_view(caster, body, steps, str(cell))


def enchant(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    targets = _targets(fight, caster, casting, deed)
    return Working(
        targets,
        lambda raised: keep(fight, caster, casting, targets, raised=raised),
        _area(fight, caster, casting),
    )


def gift(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    working = enchant(fight, caster, casting, deed)
    if not 1 <= len(casting.edges) <= casting.power.amount:
        raise Refusal("town.no.gift_edges", count=casting.power.amount)
    return working


def heal(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    power, targets = casting.power, _targets(fight, caster, casting, deed)
    if not any(
        one.wounds or one.status == DYING or (power.revives and one.is_downed) for one in targets
    ):
        raise Refusal("town.no.not_wounded", target=targets[0].name)

    def take_effect(raised: bool) -> None:
        for target in targets:
            if power.revives and target.is_downed:
                harm.revive(fight, target)
            else:
                aid.mend(fight, target, power.amount)

    return Working(targets, take_effect, _area(fight, caster, casting))


def succor(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    targets, as_raise = _targets(fight, caster, casting, deed), casting.power.amount > 1

    def needs_it(target: TownUnit) -> bool:
        return target.shaken or (target.dazed and as_raise)

    if not any(map(needs_it, targets)):
        raise Refusal("town.no.not_shaken", name=targets[0].name)

    def take_effect(raised: bool) -> None:
        for target in filter(needs_it, targets):
            harm.recover(fight, target, as_raise)

    return Working(targets, take_effect, _area(fight, caster, casting))


def _carry_along(fight: Fight, travellers: list[TownUnit], start: Cell, goal: Cell) -> None:
    """The others keep their places around the first, or as near as there is room."""
    for unit in travellers:
        if unit.at:
            was, wanted = unit.at, Cell(unit.at.x + goal.x - start.x, unit.at.y + goal.y - start.y)
            movement.set_off(fight, unit)
            unit.at = placing.nearest_free(fight, unit, wanted)
            fight.table.tell("town.carried", unit, start=str(was), cell=str(unit.at))


def _require_free_to_go(caster: TownUnit, sent: TownUnit) -> None:
    if sent is caster and caster.still:
        raise Refusal("town.no.keeping_still", name=caster.name)


def flight_routes(fight: Fight, caster: TownUnit, casting: Casting) -> Routes:
    pace = total(fight.pace(caster))
    return placing.routes(fight, caster, 2 * pace * casting.power.amount, flying=True)


def fly(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    _require_free_to_go(caster, caster)
    goal, start = goal_of(deed), cell_of(caster)
    placing.require_free(fight, caster, goal)
    found = flight_routes(fight, caster, casting)
    if goal not in found.cost:
        steps = max(found.cost.values()) // 2
        raise Refusal("town.no.too_far", name=caster.name, cell=str(goal), steps=steps)
    targets = around(fight, caster, casting) if casting.power.spread else [caster]

    def take_effect(raised: bool) -> None:
        others = [unit for unit in targets if unit is not caster]
        keep(fight, caster, casting, targets)
        movement.walk(fight, caster, found.path(goal))
        if caster.at == goal:
            _carry_along(fight, others, start, goal)

    return Working(targets, take_effect, found.path(goal))


def traveller(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> TownUnit:
    """Who is sent to the cell named: the caster, or with a range someone whom he sees."""
    power = casting.power
    if not deed.units or deed.units == (caster.id,):
        return caster
    if not power.range or power.spread or len(deed.units) > 1:
        raise Refusal("town.no.self_only", power=casting.name)
    target = present_unit(fight, deed.units[0])
    fight.ground.require_sight(caster, target, power.range)
    return target


def teleport(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    first = traveller(fight, caster, casting, deed)
    goal, start = goal_of(Deed(deed.verb, cells=deed.cells)), cell_of(first)
    _require_free_to_go(caster, first)
    placing.require_free(fight, first, goal)
    if (far := cells_apart(start, goal)) > casting.power.amount:
        raise Refusal(
            "town.no.out_of_range", target=str(goal), steps=far, range=casting.power.amount
        )
    others = around(fight, caster, casting) if casting.power.spread else []
    targets = [first, *(unit for unit in others if unit is not first)]
    return Working(targets, lambda raised: _carry_along(fight, targets, start, goal), (goal,))


def wall(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    cells = tuple(dict.fromkeys(deed.cells))
    if not cells:
        raise NeedsTarget("battle.needs_cell")
    if len(cells) > casting.power.amount or deed.units:
        raise Refusal("battle.too_many_targets", most=casting.power.amount)
    for cell in cells:
        _require_cell_in_sight(fight, caster, cell, casting.power.range)
        is_occupied = any(unit.at == cell for unit in fight.battle.units)
        if is_occupied or not placing.is_free(fight, caster, cell):
            raise Refusal("town.no.cell_taken", cell=str(cell))
    return Working([], lambda raised: keep(fight, caster, casting, [], cells=cells), cells)


def dispel(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    """A spell is found at its caster or on its target, and a wall also at its cells."""
    battle, power = fight.battle, casting.power
    by_cell = bool(deed.cells) and not deed.units and not power.spread
    if by_cell:
        _require_cell_in_sight(fight, caster, goal_of(deed), power.range)
    targets = [] if by_cell else _targets(fight, caster, casting, deed)
    area = deed.cells if by_cell else _area(fight, caster, casting)
    found = [
        kept
        for kept in battle.kept
        if not kept.botched
        and (power.spread or battle.unit(kept.caster).side != caster.side)
        and (
            any(one.id == kept.caster or fight.strongest(one, [kept]) for one in targets)
            or any(cell in area for cell in kept.cells)
        )
    ]
    if not found:
        raise Refusal("town.no.nothing_to_dispel")

    def take_effect(raised: bool) -> None:
        for kept in found if power.spread else [choose_kept(fight, caster, found)]:
            battle.kept = tuple(one for one in battle.kept if one is not kept)
            owner = battle.unit(kept.caster)
            fight.table.tell("town.dispelled", caster, owner, power=term(kept.kind, kept.power))

    return Working(targets, take_effect, area)


def choose_kept(fight: Fight, unit: TownUnit, among: list[Kept]) -> Kept:
    if len(among) == 1:
        return among[0]
    choices = tuple(
        (
            str(place),
            say(
                "town.kept_on",
                power=term(kept.kind, kept.power),
                names=tuple(fight.battle.unit(one).name for one in kept.targets or (kept.caster,)),
            ),
        )
        for place, kept in enumerate(among)
    )
    text = say("town.ask.which_power", name=unit.name)
    question = Question("which_power", "choice", text, unit.warband, unit.id, choices, "0")
    return among[int(fight.table.ask(question))]


WORKINGS = {
    one.__name__: one
    for one in (strike, blast, enchant, gift, heal, succor, fly, teleport, wall, dispel)
}
