"""Where the computer would fly, teleport or raise a wall, and what it would gain by that.

These move the caster or bar his own side's way, so every choice here is one for a player to make.
"""

from collections.abc import Callable, Iterable, Iterator

from domain.combat import assignments
from domain.combat.distances import distance_to
from domain.core.grid import Cell, cells_apart
from domain.core.say import Refusal
from domain.ruleset.tactics import Choice, Stake
from domain.state.battle import Deed, other
from domain.town import go, placing, workings
from domain.town.deeds.casting import casting_test
from domain.town.fight import Fight
from domain.town.ground import cell_of
from domain.town.powers import Casting, boosted
from domain.town.terrain import BLOCKED, MEDIUM
from domain.town.unit import TownUnit

KINDS = ("fly", "teleport", "wall")
# In fighters brought down; the first two for each step.
STEP_ON_ERRAND, STEP_TO_COMRADES = 0.035, 0.02
BLOW_ESCAPED, SHOT_SCREENED = 0.3, 0.25
_WORTH_A_SPELL = 5  # Steps. Fewer can be run.
_SAFE_DISTANCE, _COMPANY, _WALL_AHEAD = 7, 3, 2


def castings(fight: Fight, unit: TownUnit, deed: Deed, stake: Stake) -> Iterator[Choice]:
    """The deed aimed where it gains most, if it gains anything. Its price is not counted."""
    casting = boosted(fight.book, deed)
    if casting.power.does == "wall":
        cells, gain = _wall(fight, unit, casting, stake)
    else:
        cells, gain = _journey(fight, unit, casting, stake)
    if gain <= 0:
        return
    aimed = Deed(deed.verb, deed.what, cells=cells)
    try:
        go.plan(fight, unit, aimed)
    except Refusal:
        return
    chance = casting_test(fight, unit, casting, []).chance_of(1)
    yield Choice(aimed, chance * gain, "guard", is_rash=True)


def releases(fight: Fight, unit: TownUnit, stake: Stake) -> Iterator[Choice]:
    """A kept spell hampers his next, so one that has served is let go as his go begins."""
    if unit.actions or unit.moved:
        return
    for kept in fight.battle.kept_by(unit):
        if kept.cells:
            is_spent = _screening(fight, unit, kept.cells, stake) <= 0
        else:
            is_spent = "flight" in kept.effects and not _errand(fight, unit)
        if is_spent:
            yield Choice(Deed("release", kept.power), 0.05, "guard", is_free=True, is_rash=True)


def _errand(fight: Fight, unit: TownUnit) -> assignments.Errand | None:
    exits = fight.map.landscape.exits_for(MEDIUM)
    return assignments.assign(fight.battle, fight.mission, unit.side, exits).get(unit.id)


def _journey(
    fight: Fight, unit: TownUnit, casting: Casting, stake: Stake
) -> tuple[tuple[Cell, ...], float]:
    """Out of a melee that he is unfit for, on with his errand, or up to his comrades."""
    here, battle = cell_of(unit), fight.battle
    exits = fight.map.landscape.exits_for(MEDIUM)
    enemies = [cell_of(one) for one in battle.standing(other(unit.side))]
    comrades = [cell_of(one) for one in battle.standing(unit.side) if one is not unit]

    def best(worth: Callable[[Cell], float]) -> Cell:
        return max(_landings(fight, unit, casting), key=worth, default=here)

    if beset := [enemy for enemy in fight.ground.engaged_by(unit) if enemy.is_alert]:
        # To fly off would draw their free attacks.
        if casting.power.does == "fly" or unit.sheet.die("fighting") >= unit.sheet.die(
            casting.skill
        ):
            return (), 0.0
        cell = best(
            lambda c: min(_nearest(c, enemies), _SAFE_DISTANCE) - _nearest(c, comrades) / _COMPANY
        )
        return (cell,), BLOW_ESCAPED * len(beset) * stake(unit) * (_nearest(cell, enemies) > 1)
    if errand := _errand(fight, unit):
        steps, pull = distance_to(exits, errand.cells), STEP_ON_ERRAND
    elif comrades and _nearest(here, comrades) > _COMPANY + _WORTH_A_SPELL:
        front = min(comrades, key=lambda at: _nearest(at, enemies))
        if _nearest(front, enemies) >= _nearest(here, enemies):
            return (), 0.0
        steps, pull = distance_to(exits, (front,)), STEP_TO_COMRADES
    else:
        return (), 0.0
    if steps(here) < _WORTH_A_SPELL:
        return (), 0.0
    cell = best(lambda c: -steps(c) - _WORTH_A_SPELL * (_nearest(c, enemies) <= 1))
    saved = steps(here) - steps(cell)
    arrival = errand.worth if errand and cell in errand.cells else 0.0
    return (cell,), pull * saved + arrival if saved >= _WORTH_A_SPELL else 0.0


def _landings(fight: Fight, unit: TownUnit, casting: Casting) -> list[Cell]:
    """Never on top of an obstacle, from which he would have to climb down."""
    reached: Iterable[Cell]
    sizes, taken = fight.map.landscape.size, placing.taken_cells(fight, unit)
    if casting.power.does == "fly":
        reached = workings.flight_routes(fight, unit, casting).came_from
    else:
        reached = (c for c in sizes if 0 < cells_apart(c, cell_of(unit)) <= casting.power.amount)
    return [cell for cell in reached if sizes[cell] < MEDIUM and cell not in taken]


def _nearest(cell: Cell, others: list[Cell]) -> int:
    return min([cells_apart(cell, at) for at in others], default=0)


def _wall(
    fight: Fight, unit: TownUnit, casting: Casting, stake: Stake
) -> tuple[tuple[Cell, ...], float]:
    """A straight one, across the line from the nearest enemy who could shoot him."""
    here, ground = cell_of(unit), fight.map
    shooters = [
        cell_of(enemy)
        for enemy in fight.battle.standing(other(unit.side))
        if _could_shoot(fight, enemy, unit, fight.battle.walls)
    ]
    if not shooters or any(kept.cells for kept in fight.battle.kept_by(unit)):
        return (), 0.0
    there = min(shooters, key=lambda at: cells_apart(here, at))
    if (far := cells_apart(here, there)) <= _WALL_AHEAD + 1:
        return (), 0.0
    dx, dy = there.x - here.x, there.y - here.y
    x, y = (here.x + round(_WALL_AHEAD * dx / far), here.y + round(_WALL_AHEAD * dy / far))
    length = casting.power.amount
    span = range(-(length // 2), length - length // 2)
    across = (Cell(x, y + n) if abs(dx) >= abs(dy) else Cell(x + n, y) for n in span)
    bodies = {one.at for one in fight.battle.units}
    cells = tuple(
        cell
        for cell in across
        if cell not in bodies
        and placing.is_free(fight, unit, cell)
        and ground.cover(unit, ground.body(unit)._replace(at=cell)) != BLOCKED
    )
    return cells, _screening(fight, unit, cells, stake) if cells else 0.0


def _screening(fight: Fight, unit: TownUnit, cells: tuple[Cell, ...], stake: Stake) -> float:
    """The enemy's shots that a wall there stops, less those of his own side."""
    battle = fight.battle
    without, walled = battle.walls.difference(cells), battle.walls.union(cells)
    worth = 0.0
    for side, sign in ((other(unit.side), 1), (unit.side, -1)):
        marks = battle.standing(other(side))
        for shooter in battle.standing(side):
            if not _range(fight, shooter):
                continue
            seen = [one for one in marks if _could_shoot(fight, shooter, one, without)]
            hidden = [one for one in seen if not _could_shoot(fight, shooter, one, walled)]
            if hidden:
                worth += sign * SHOT_SCREENED * sum(map(stake, hidden)) / len(seen)
    return worth


def _range(fight: Fight, unit: TownUnit) -> int:
    """Of a shot or a spell that is likely to tell; 0 if he has none."""
    held = fight.in_hand(unit)
    spells = [fight.pack.spells[key] for key in unit.sheet.spells if unit.power_points]
    ranges = [spell.range for spell in spells if spell.damage]
    return max([held.range[1] if held and held.range else 0, *ranges])


def _could_shoot(fight: Fight, shooter: TownUnit, mark: TownUnit, walls: frozenset[Cell]) -> bool:
    ground = fight.map
    return (
        ground.is_in_range(cell_of(shooter), cell_of(mark), _range(fight, shooter))
        and ground.landscape.cover(ground.body(shooter), ground.body(mark), walls) != BLOCKED
    )
