"""The `Tactics` protocol for `doors`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from domain.combat.assignments import assign
from domain.combat.distances import distance_to, is_on_the_way
from domain.combat.verbs import NeedsTarget
from domain.core.grid import Cell, cells_apart
from domain.core.say import Refusal
from domain.core.table import quiet_table
from domain.doors import attacks, doorways, go, melee, movement, odds, placing, shooting
from domain.doors.book import OWN_MISSILE, Book
from domain.doors.fight import Fight
from domain.doors.ground import cell_of
from domain.doors.layout import CELLS_PER_INCH, Layout
from domain.doors.unit import DoorsBattle, DoorsUnit
from domain.ruleset.tactics import Choice, Stake, Threat, Way
from domain.state.battle import Deed

_USUAL_ARMOR, _USUAL_HIT_POINTS = 6, 4
_RISK_OF_A_PARTING_BLOW = 0.3
_TARGETS_TRIED = 4


class DoorsTactics:
    def __init__(self, book: Book) -> None:
        self.book = book

    def _layout(self, battle: DoorsBattle) -> Layout:
        return self.book.layout(battle.mission_in(self.book.pack).map)

    def threat(self, battle: DoorsBattle, unit: DoorsUnit) -> Threat:
        fight = Fight(self.book, battle, quiet_table())
        hits = odds.hit_chance(self.book.attack_bonus(unit.sheet) + _USUAL_ARMOR)
        worth = hits * odds.against(attacks.damage_of(fight, unit), _USUAL_HIT_POINTS)[0]
        held = self.book.missile(unit.sheet, OWN_MISSILE if unit.sheet.ranges else unit.weapon)
        pace = _pace(fight, unit)
        if held.ranges and not held.length:
            return Threat(worth / 2, pace, worth, int(held.ranges[0] * CELLS_PER_INCH))
        return Threat(worth * unit.sheet.attacks, pace)

    def harm(self, unit: DoorsUnit) -> tuple[int, ...]:
        return (unit.hit_points,)

    def exits(self, battle: DoorsBattle) -> Callable[[Cell], Iterable[tuple[Cell, int]]]:
        return self._layout(battle).exits

    def exposure(self, battle: DoorsBattle, shooter: Cell, cell: Cell) -> float:
        wall, in_cover = self._layout(battle).with_open(battle.opened).screen(shooter, cell)
        return 0.0 if wall else 0.5 if in_cover else 1.0

    def ways(self, battle: DoorsBattle, unit: DoorsUnit) -> Mapping[Cell, Way]:
        fight = Fight(self.book, battle, quiet_table())
        try:
            go.plan(fight, unit, Deed("move"))
        except NeedsTarget:
            pass
        except Refusal:
            return {}
        if unit.spent > unit.paused_at:  # Only a door that he opens breaks his move in two.
            return {}
        found = placing.routes(fight, unit, fight.half_cells_left(unit))
        engaged = fight.ground.beside(unit, fight.enemies(unit))
        ways = {}
        for cell in placing.destinations(fight, unit, found):
            cost = found.cost[cell]
            is_flight = engaged and not movement.can_retreat(fight, unit, cost)
            ways[cell] = Way(
                "move", cost, risk=_RISK_OF_A_PARTING_BLOW * len(engaged) * bool(is_flight)
            )
        return ways

    @contextmanager
    def supposing(self, unit: DoorsUnit, cell: Cell, way: Way) -> Iterator[None]:
        was = unit.at, unit.spent
        unit.at, unit.spent = cell, unit.spent + way.cost
        try:
            yield
        finally:
            unit.at, unit.spent = was

    def choices(self, battle: DoorsBattle, unit: DoorsUnit, stake: Stake) -> list[Choice]:
        fight = Fight(self.book, battle, quiet_table())
        found = []
        for choice in () if unit.attacked else _ideas(fight, unit):
            try:
                planned = go.plan(fight, unit, choice.deed)
            except Refusal:
                continue
            if choice.kind == "attack":
                target = battle.unit(choice.deed.units[0])
                promise = planned.promise() if planned.promise else planned.preview().promise
                choice = choice._replace(worth=promise * stake(target))
            found.append(choice)
        return found


def _pace(fight: Fight, unit: DoorsUnit) -> int:
    """Among doors an unseen enemy is feared half as far, or two bands would wait for ever."""
    if unit.at and fight.map.layout.doors:
        screen = fight.map.layout.screen
        if all(screen(unit.at, enemy.at)[0] for enemy in fight.enemies(unit) if enemy.at):
            return fight.move(unit) // 2
    return fight.move(unit)


def _ideas(fight: Fight, unit: DoorsUnit) -> Iterator[Choice]:
    here = cell_of(unit)
    enemies = sorted(fight.enemies(unit), key=lambda enemy: cells_apart(here, cell_of(enemy)))
    if unit.prone:
        yield Choice(Deed("stand"), 0.1, "ready", True)
    is_engaged = bool(fight.ground.beside(unit, enemies))
    yield from _change_of_weapon(fight, unit, is_engaged)
    if not unit.loaded:
        yield Choice(Deed("reload"), 0.15, "ready")
    if fight.battle.prizes:
        yield Choice(Deed("take"), 0.7, "objective", True)
    yield from _doors_in_the_way(fight, unit)
    has_blade_left = sum(bool(one.length) for one in fight.book.gear(unit.kinds)) > 1
    missiles = [
        kind
        for kind in shooting.missiles(fight, unit)
        if not fight.book.missile(unit.sheet, kind).length
        or has_blade_left
        or unit.sheet.is_creature
    ]
    for enemy in enemies[:_TARGETS_TRIED]:
        is_beside = cells_apart(here, cell_of(enemy)) == 1
        blow = "punch" if melee.weapon_fault(fight, unit) else "attack"
        deed = Deed(blow if is_beside else "charge", units=(enemy.id,))
        yield Choice(deed, 0.0, "attack", is_rash=is_engaged and not is_beside)
        if fight.ground.rise(unit, enemy) >= 10 and cells_apart(here, cell_of(enemy)) <= 2:
            yield Choice(Deed("leap", units=(enemy.id,)), 0.0, "attack")
        for weapon in missiles[:1]:
            yield Choice(Deed("shoot", weapon, (enemy.id,)), 0.0, "attack")


def _doors_in_the_way(fight: Fight, unit: DoorsUnit) -> Iterator[Choice]:
    """Every shut door beside him. It is worth opening if it leads to his errand or an enemy."""
    for door in doorways.within_reach(fight, unit):
        if doorways.is_open(fight, door):
            continue
        exits = fight.book.layout(fight.mission.map).exits
        errand = assign(fight.battle, fight.mission, unit.side, exits).get(unit.id)
        goals = [errand.cells] if errand else [(enemy.cell,) for enemy in fight.enemies(unit)]
        leads_on = any(is_on_the_way(distance_to(exits, goal), unit.cell, door) for goal in goals)
        is_fast = doorways.needed_to_force(fight, unit, door) or doorways.spiked_by(fight, door)
        for cell in door:
            deed = Deed("open", cells=(cell,))
            yield Choice(deed, 0.05 * leads_on, "ready", leads_on and not is_fast)


def _change_of_weapon(fight: Fight, unit: DoorsUnit, is_engaged: bool) -> Iterator[Choice]:
    """At most once in a go, since a second change would count as doing too much."""
    if unit.deeds > unit.prone or unit.acted:
        return
    gear, is_cramped = fight.pack.gear, fight.ground.is_cramped(unit)
    carried = [kind for kind in (unit.dropped, *unit.kinds) if kind]
    blades = [
        kind
        for kind in carried
        if gear[kind].length
        and not (gear[kind].outdoors_only and is_cramped)
        and not (gear[kind].riders_only and not unit.mount)
    ]
    bows = [kind for kind in carried[:1] if gear[kind].ranges and not gear[kind].length]
    better = blades if melee.weapon_fault(fight, unit) else []
    wanted = bows if bows and not is_engaged else better
    if wanted and wanted[0] != unit.weapon:
        yield Choice(Deed("draw", wanted[0]), 0.1, "ready", True)
