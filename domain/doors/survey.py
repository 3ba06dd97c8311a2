"""What a fighter would see, do and risk in another cell. The attacks are the real deeds' plans."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from domain.combat.sightlines import Sightlines
from domain.core.grid import Cell, Routes, cells_apart, steps_apart, whole_steps
from domain.core.say import Refusal, say
from domain.core.table import quiet_table
from domain.doors import go, melee, placing, shooting
from domain.doors.book import Book
from domain.doors.fight import Fight
from domain.doors.forecast import Forecast
from domain.doors.layout import CELLS_PER_INCH, arc_of, facing_toward
from domain.doors.unit import FLED, DoorsBattle, DoorsUnit
from domain.ruleset.lookout import Circle, Reach, Strike, View
from domain.state.battle import Deed, other

_LANDS = ("shield", "hit", "falls")
_LONGEST_CHARGE_BONUS = 2 * CELLS_PER_INCH


class _Ways(NamedTuple):
    routes: Routes
    ends: dict[Cell, int]  # With the cell that he is in, each with its cost.
    unhurried: list[Cell]  # Those from which he can still shoot freely.


def _ways(fight: Fight, unit: DoorsUnit) -> _Ways:
    can_move = fight.is_able(unit) and not unit.attacked
    found = placing.routes(fight, unit, fight.half_cells_left(unit) * can_move)
    ends = [unit.cell, *placing.destinations(fight, unit, found)]
    most = fight.move(unit) - (not unit.mount)
    unhurried = [cell for cell in ends if 2 * whole_steps(found.cost[cell]) <= most]
    return _Ways(found, {cell: found.cost[cell] for cell in ends}, unhurried)


def _next_turn(book: Book, battle: DoorsBattle, side: int) -> Fight:
    """A copy in which that side is about to act, in this round if it still has a turn in it."""
    battle = battle.copy()
    is_due = side != battle.turn and battle.stage in ("first", "held")
    battle.round += battle.phase == "fight" and not is_due
    battle.turn, battle.stage, battle.acting = side, "second", 0
    for unit in battle.standing(side):
        unit.start_afresh()
    return Fight(book, battle, quiet_table())


def _strike(
    fight: Fight, unit: DoorsUnit, target: DoorsUnit, deed: Deed, at: Cell, cost: int
) -> Strike | None:
    was, aimed = (unit.at, unit.spent), Deed(deed.verb, deed.what, (target.id,))
    unit.at, unit.spent = at, unit.spent + cost
    try:
        go.plan(fight, unit, aimed)  # Most are refused, and that needs no copy of the battle.
        chances = Forecast(fight, unit, aimed, go.plan).course(whole_round=True).chances
    except Refusal:
        return None
    finally:
        unit.at, unit.spent = was
    hits, fells = sum(chances[outcome] for outcome in _LANDS), chances["falls"]
    return Strike(unit.id, target.id, say(f"board.how.{deed.verb}"), at, hits, fells)


def _blow(fight: Fight, unit: DoorsUnit) -> Deed:
    return Deed("punch" if melee.weapon_fault(fight, unit) else "attack")


def _worst(strikes: Iterable[Strike | None]) -> Strike | None:
    return max(filter(None, strikes), key=lambda strike: strike.danger, default=None)


class DoorsSurvey:
    def __init__(self, book: Book, battle: DoorsBattle, unit: DoorsUnit) -> None:
        has_go = battle.phase == "fight" and unit.side == battle.turn and not unit.done
        self._fight = (
            Fight(book, battle.copy(), quiet_table())
            if has_go
            else _next_turn(book, battle, unit.side)
        )
        self._battle, self._unit = battle, self._fight.battle.unit(unit.id)
        self._layout = self._fight.map.layout
        terrain = self._layout.board.terrain
        self._walls = [cell for cell, one in terrain.items() if one.blocks_sight]
        self._screens = [cell for cell, one in terrain.items() if one.blocks_sight or one.cover]
        self._heights = {cell: one.height for cell, one in terrain.items() if one.height}

    def can_stand(self, cell: Cell) -> bool:
        return cell == self._unit.at or not placing.fault_in(self._fight, self._unit, cell)

    @cached_property
    def _own_ways(self) -> _Ways:
        return _ways(self._fight, self._unit)

    def reach(self) -> Reach:
        return Reach(frozenset(self._own_ways.ends) - {self._unit.cell}, {})

    def sight(self, cell: Cell) -> Callable[[Cell], View]:
        layout, level = self._layout, self._layout.height(cell)
        higher = [there for there, height in self._heights.items() if height > level]
        walls, rises = Sightlines(cell, self._walls), Sightlines(cell, [*self._walls, *higher])
        cover = Sightlines(cell, [one for one in self._screens if cells_apart(one, cell) > 1])

        def view(there: Cell) -> View:
            if not walls.is_clear(there):
                return "hidden"
            if higher and not rises.is_clear(there) and layout.screen(cell, there)[0]:
                return "hidden"
            return "open" if cover.is_clear(there) else "covered"

        return view

    def strikes(self, cell: Cell) -> list[Strike]:
        fight, unit = self._fight, self._unit
        cost = self._own_ways.ends.get(cell, 0)  # A cell out of reach is for a later round.
        shots = [Deed("shoot", weapon) for weapon in shooting.missiles(fight, unit)]
        found = []
        for enemy in fight.enemies(unit):
            deeds = shots + [_blow(fight, unit)] * (cells_apart(cell, enemy.cell) == 1)
            found.append(_worst(_strike(fight, unit, enemy, deed, cell, cost) for deed in deeds))
        return list(filter(None, found))

    @cached_property
    def _enemy_turn(self) -> tuple[Fight, DoorsUnit, list[tuple[DoorsUnit, _Ways]]]:
        """The enemies' ways are found once, as if he were not on the map."""
        fight = _next_turn(self._fight.book, self._battle, other(self._unit.side))
        him = fight.battle.unit(self._unit.id)
        status, him.status = him.status, FLED
        ways = [(one, _ways(fight, one)) for one in fight.enemies(him) if fight.is_able(one)]
        him.status = status
        return fight, him, ways

    def danger(self) -> frozenset[Cell]:
        walked = {cell for _, ways in self._enemy_turn[2] for cell in ways.ends}
        return frozenset({c for cell in walked for c in cell.around()} & self._layout.floor.keys())

    def threats(self, cell: Cell) -> list[Strike]:
        fight, him, enemies = self._enemy_turn
        him.at = cell
        lines = Sightlines(cell, self._walls), Sightlines(cell, self._screens)
        rank = self._layout.rank(cell)
        his = {cell, *(rank.cells if rank else ())}
        found = []
        for enemy, ways in enemies:
            worst = _worst(self._threats_of(enemy, ways, *lines))
            if worst and his.intersection(ways.routes.path(worst.start)):  # He may bar the way.
                worst = _worst(self._threats_of(enemy, _ways(fight, enemy), *lines))
            found.append(worst)
        return list(filter(None, found))

    def _threats_of(
        self, enemy: DoorsUnit, ways: _Ways, walls: Sightlines, screens: Sightlines
    ) -> Iterator[Strike | None]:
        fight, him, _ = self._enemy_turn
        goal, ends, move = him.cell, ways.ends, fight.move(enemy)

        def best(deed: Deed, cells: list[Cell]) -> Iterator[Strike | None]:
            """The first cell that will do of each kind that could change the odds."""
            done, is_blow = set(), deed.verb != "shoot"
            for cell in cells:
                arc = arc_of(him.facing, facing_toward(goal, cell))
                is_still = not is_blow and not ends[cell]  # An archer then shoots twice.
                is_clear = is_blow or screens.is_clear(cell)
                kind = (is_blow and arc, self._heights.get(cell, 0), is_clear, is_still)
                if kind in done:
                    continue
                if strike := _strike(fight, enemy, him, deed, cell, ends[cell]):
                    done.add(kind)
                    yield strike

        beside = [cell for cell in goal.around() if cell in ends]
        yield from best(_blow(fight, enemy), sorted(beside, key=ends.__getitem__))
        if steps_apart(enemy.cell, goal) <= move + _LONGEST_CHARGE_BONUS + 2:
            yield _strike(fight, enemy, him, Deed("charge"), enemy.cell, 0)
        allies = [one for one in fight.enemies(him) if one is not enemy]
        if fight.ground.beside(him, allies):  # Nobody shoots into a melee.
            return
        for weapon in shooting.missiles(fight, enemy):
            gear = fight.book.missile(enemy.sheet, weapon)
            if gear.heavy and not enemy.loaded:
                continue
            farthest = max(gear.ranges or (0,)) * CELLS_PER_INCH
            near = sorted([(steps_apart(cell, goal), cell) for cell in ways.unhurried])
            stands = [cell for far, cell in near if 0 < far <= farthest and walls.is_clear(cell)]
            yield from best(Deed("shoot", weapon), stands)

    def command(self, cell: Cell) -> Circle | None:
        return None

    def alone(self, cell: Cell) -> Circle | None:
        return None
