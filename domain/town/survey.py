"""What a fighter would see, do and risk in another cell. The attacks are the real deeds' plans."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from domain.combat.sightlines import Sightlines
from domain.combat.verbs import NeedsTarget
from domain.core.grid import STRAIGHT, Cell, Routes, cells_apart, whole_steps
from domain.core.say import Refusal, say, term
from domain.core.table import quiet_table
from domain.ruleset.lookout import Circle, Reach, Strike, View
from domain.state.battle import Deed, other
from domain.town import attacks, go, harm, morale, movement, placing, workings
from domain.town.book import Book
from domain.town.deeds import casting
from domain.town.fight import Fight
from domain.town.figures import run_die
from domain.town.ground import ALONE_BEYOND, PRONE_COVER_BEYOND, upright_size
from domain.town.odds import damage_odds
from domain.town.powers import KINDS, boosted, powers_of
from domain.town.terrain import BLOCKED, MEDIUM, NONE, Body, Landscape
from domain.town.unit import FLED, TownBattle, TownUnit


class _Lines(Landscape):
    """`cover`, for many lines that share one end."""

    def __init__(self, landscape: Landscape, walls: frozenset[Cell]) -> None:
        super().__init__(landscape.board, landscape.straight != STRAIGHT)
        self.walls = walls
        self.obstacles = [cell for cell, size in self.size.items() if size or cell in walls]
        self.perches = {cell: self.perch(cell, MEDIUM) for cell in self.obstacles}

    def along(self, lines: Sightlines, far_end: Cell, shooter: Body, target: Body) -> int:
        worst = 0
        for cells in lines.crossed(far_end):
            worst = min(worst, max([self._cover_in(c, shooter, target, self.walls) for c in cells]))
        return worst

    def view_from(self, shooter: Body) -> Callable[[Cell], View]:
        @cache
        def screens(perch: int) -> tuple[Sightlines, Sightlines]:
            man = Body(shooter.at, MEDIUM, perch)
            covers = {c: self._cover_in(c, shooter, man, self.walls) for c in self.obstacles}
            return (
                Sightlines(shooter.at, [cell for cell, cover in covers.items() if cover]),
                Sightlines(shooter.at, [c for c, cover in covers.items() if cover == BLOCKED]),
            )

        perches = self.perches

        def view(cell: Cell) -> View:
            cover, walls = screens(perches.get(cell, NONE))
            return (
                "open" if cover.is_clear(cell) else "covered" if walls.is_clear(cell) else "hidden"
            )

        return view


_lines_of = lru_cache(maxsize=4)(_Lines)


class _Ways(NamedTuple):
    routes: Routes
    walk: frozenset[Cell]  # With the cell that he is in.
    run: dict[Cell, float]


def _ways(fight: Fight, unit: TownUnit, *, may_run: bool = True) -> _Ways:
    if unit.held_by or unit.still:
        return _Ways(Routes({unit.cell: 0}, {}), frozenset([unit.cell]), {})
    left, die = placing.half_steps_left(fight, unit), run_die(fight.effects_of(unit)) * may_run
    found = placing.routes(fight, unit, left + 2 * die)
    short = {c: whole_steps(found.cost[c] - left) for c in placing.destinations(fight, unit, found)}
    walk = frozenset([unit.cell, *(cell for cell, steps in short.items() if steps <= 0)])
    return _Ways(found, walk, {c: (die - n + 1) / die for c, n in short.items() if n > 0})


def _next_turn(book: Book, battle: TownBattle, side: int) -> Fight:
    """A copy in which that side is about to act, and has shaken off what it can."""
    battle = battle.copy()
    battle.turn, battle.acting = side, 0
    for unit in battle.standing(side):
        unit.start_afresh()
        unit.shaken = False
        unit.conditions = tuple(one for one in unit.conditions if one.turns > 1)
    return Fight(book, battle, quiet_table())


def _ranged_deeds(fight: Fight, unit: TownUnit) -> Iterator[tuple[Deed, tuple[int, ...]]]:
    """Each with the steps at which its range bands end."""
    held = fight.in_hand(unit)
    if held and held.range and unit.weapon not in unit.unready:
        yield Deed("shoot"), tuple(held.range)
    for verb, known in (("cast", unit.sheet.spells), ("pray", unit.sheet.prayers)):
        for key in known:
            if (power := powers_of(fight.book, KINDS[verb])[key]).damage:
                yield Deed(verb, key), (power.range or 1,)


def _melee_reach(fight: Fight, unit: TownUnit) -> int:
    weapon, _ = attacks.melee_weapon(fight, unit)
    return 1 + (fight.book.gear(unit.fighter)[weapon].reach if weapon else 0)


def _strike(fight: Fight, unit: TownUnit, target: TownUnit, deed: Deed, at: Cell) -> Strike | None:
    was = unit.at, unit.moved
    unit.at, unit.moved = at, unit.moved or at != unit.at
    try:
        plan = go.plan(fight, unit, Deed(deed.verb, deed.what, (target.id,)))
        if deed.what:
            test, blow = casting.against_one(fight, unit, boosted(fight.book, deed), target)
            toughness, hits = harm.toughness_against(fight, blow), test.chance_of(1)
            harms = damage_odds(blow.damage, toughness, harm.is_reeling(target))
            fells = hits * sum(harms[2 + harm.wounds_to_fall(fight, target) :])
            return Strike(unit.id, target.id, term(KINDS[deed.verb], deed.what), at, hits, fells)
        odds = {outcome.id: chance for outcome, chance in plan.preview().odds}
        hits, fells = 1 - odds.get("town.odds.miss", 0), odds.get("town.odds.falls", 0)
        return Strike(unit.id, target.id, say(f"board.how.{deed.verb}"), at, hits, fells)
    except Refusal:
        return None
    finally:
        unit.at, unit.moved = was


def _worst(strikes: Iterator[Strike | None]) -> Strike | None:
    return max(filter(None, strikes), key=lambda strike: strike.danger, default=None)


class TownSurvey:
    def __init__(self, book: Book, battle: TownBattle, unit: TownUnit) -> None:
        has_go = battle.phase == "fight" and unit.side == battle.turn and not unit.done
        self._fight = (
            Fight(book, battle.copy(), quiet_table())
            if has_go
            else _next_turn(book, battle, unit.side)
        )
        self._unit, self._home = self._fight.battle.unit(unit.id), unit.cell
        self._battle = battle
        self._lines = _lines_of(self._fight.map.landscape, battle.walls)
        self._within = cache(
            lambda at, steps: frozenset(workings.cells_within(self._fight, at, steps))
        )

    def _at(self, cell: Cell) -> TownUnit:
        self._unit.at = cell
        return self._unit

    def can_stand(self, cell: Cell) -> bool:
        return placing.is_free(self._fight, self._unit, cell)

    def reach(self) -> Reach:
        unit = self._at(self._home)
        if unit.panicked:
            return Reach(frozenset(), {})
        offers_run = self._offers(Deed("run"))
        ways = _ways(self._fight, unit, may_run=offers_run)
        return Reach(ways.walk - {self._home}, ways.run)

    def _offers(self, deed: Deed) -> bool:
        try:
            go.plan(self._fight, self._unit, deed)
        except Refusal as refused:
            return isinstance(refused, NeedsTarget)
        return True

    def sight(self, cell: Cell) -> Callable[[Cell], View]:
        return self._lines.view_from(self._fight.map.body(self._at(cell)))

    def strikes(self, cell: Cell) -> list[Strike]:
        fight, unit = self._fight, self._at(self._home)
        steps, reach = self._lines.steps, _melee_reach(fight, unit)
        ranged = list(_ranged_deeds(fight, unit))
        found = []
        for enemy in fight.battle.standing(other(unit.side)):
            deeds = [deed for deed, bands in ranged if steps(cell, enemy.cell) <= bands[-1] + 1]
            deeds += [Deed("attack")] * (cells_apart(cell, enemy.cell) <= reach)
            found.append(_worst(_strike(fight, unit, enemy, deed, cell) for deed in deeds))
        return list(filter(None, found))

    @cached_property
    def _enemy_turn(self) -> tuple[Fight, TownUnit, list[tuple[TownUnit, _Ways]]]:
        """The enemies' ways are found once, as if he were not on the map."""
        fight = _next_turn(self._fight.book, self._battle, other(self._unit.side))
        him = fight.battle.unit(self._unit.id)
        enemies = [one for one in fight.battle.standing(other(him.side)) if not one.panicked]
        for enemy in enemies:
            if enemy.posture != "standing" and not enemy.held_by:
                enemy.spent = movement.rising_cost(enemy.posture, "standing")
                enemy.posture = "standing"
        status, him.status = him.status, FLED
        ways = [(enemy, _ways(fight, enemy)) for enemy in enemies]
        him.status = status
        return fight, him, ways

    def danger(self) -> frozenset[Cell]:
        fight, _, enemies = self._enemy_turn
        walked = {cell for _, ways in enemies for cell in ways.walk}
        beside = {there for cell in walked for there in cell.around()}
        return frozenset(beside & fight.map.landscape.size.keys())

    def threats(self, cell: Cell) -> list[Strike]:
        fight, him, enemies = self._enemy_turn
        him.at = cell
        lines = Sightlines(cell, self._lines.obstacles)
        found = []
        for enemy, ways in enemies:
            worst = _worst(self._threats_of(enemy, ways, lines))
            if worst and cell in ways.routes.path(worst.start):  # But he is in the way.
                worst = _worst(self._threats_of(enemy, _ways(fight, enemy), lines))
            found.append(worst)
        return list(filter(None, found))

    def _threats_of(
        self, enemy: TownUnit, ways: _Ways, lines: Sightlines
    ) -> Iterator[Strike | None]:
        fight, him, _ = self._enemy_turn
        yield self._blow(enemy, ways)
        for deed, bands in _ranged_deeds(fight, enemy):
            for start in self._stands(enemy, ways, deed, bands, lines):
                yield _strike(fight, enemy, him, deed, start)

    def _blow(self, enemy: TownUnit, ways: _Ways) -> Strike | None:
        """From the nearest cell that will do. If that takes a run, the run may fall short."""
        fight, him, _ = self._enemy_turn
        (x, y), reach, cost = him.cell, _melee_reach(fight, enemy), ways.routes.cost
        span = range(-reach, reach + 1)
        near = [Cell(x + dx, y + dy) for dx in span for dy in span if dx or dy]
        for start in sorted(
            (c for c in near if c in ways.walk or c in ways.run), key=cost.__getitem__
        ):
            arrives = ways.run.get(start)
            is_second = arrives is not None and go.cost_of(fight, enemy, Deed("run")) != "free"
            enemy.declared = 1 + is_second
            strike = _strike(fight, enemy, him, Deed("attack"), start)
            enemy.declared = 1
            if strike and arrives:
                hits, fells = strike.hits * arrives, strike.fells * arrives
                return strike._replace(how=say("board.how.run"), hits=hits, fells=fells)
            if strike:
                return strike
        return None

    def _stands(
        self, enemy: TownUnit, ways: _Ways, deed: Deed, bands: tuple[int, ...], lines: Sightlines
    ) -> list[Cell]:
        """The least covered cell at each range within his walk; his own, if keeping still helps."""
        fight, him, _ = self._enemy_turn
        land, goal, target = self._lines, him.cell, fight.map.body(him)
        size, is_shot = upright_size(fight.book, enemy), deed.verb == "shoot"
        engaged = {c for one in fight.battle.standing(him.side) for c in one.cell.around()}
        by_distance = sorted([(land.steps(cell, goal), cell) for cell in ways.walk - {goal}])
        best: dict[tuple[int, bool], tuple[int, Cell]] = {}
        for steps, cell in by_distance:
            if steps > bands[-1] + 1:
                break
            if (is_shot and cell in engaged) or not fight.map.is_in_range(cell, goal, bands[-1]):
                continue
            cover = land.along(lines, cell, Body(cell, size, land.perch(cell, size)), target)
            kind = (sum([steps > end for end in bands]), steps > PRONE_COVER_BEYOND)
            if cover > best.get(kind, (BLOCKED,))[0]:
                best[kind] = (cover, cell)
            if cover == 0 or (best and not is_shot):
                break
        stands = [cell for _, cell in best.values()]
        held = fight.in_hand(enemy)
        if is_shot and held and held.point_blank:
            stands += [cell for cell in goal.around() if cell in ways.walk][:1]
        return stands + [enemy.cell] * bool(is_shot and fight.amount(enemy, "still_shot"))

    def command(self, cell: Cell) -> Circle | None:
        fight, unit = self._fight, self._at(cell)
        leader = fight.battle.unit(fight.battle.side(unit.side).leader)
        if not leader.is_standing or leader.panicked:
            return None
        others = [one for one in fight.battle.standing(unit.side) if one is not leader]
        led = tuple(one.id for one in others if fight.is_commanded(one, leader))
        radius = fight.command_radius(leader)
        return Circle(radius, self._within(leader.cell, radius), led)

    @cached_property
    def _company(self) -> frozenset[Cell]:
        allies = self._fight.battle.standing(self._unit.side)
        circles = (self._within(one.cell, ALONE_BEYOND) for one in allies if one is not self._unit)
        return frozenset[Cell]().union(*circles)

    def alone(self, cell: Cell) -> Circle | None:
        fight, unit = self._fight, self._at(cell)
        timid = [u for u in fight.battle.standing(unit.side) if morale.can_be_frightened(fight, u)]
        return Circle(ALONE_BEYOND, self._company, tuple(u.id for u in fight.ground.alone(timid)))
