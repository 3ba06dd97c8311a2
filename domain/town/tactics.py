"""The `Tactics` protocol for `town`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache

from domain.core.dice import Dice, total
from domain.core.grid import Cell
from domain.core.say import Refusal
from domain.core.table import quiet_table
from domain.ruleset.tactics import Choice, Stake, Threat, Way
from domain.state.battle import Deed
from domain.town import attacks, go, odds, placing
from domain.town.book import Book
from domain.town.choices import choices
from domain.town.deeds.moving import require_mobile
from domain.town.fight import Fight
from domain.town.figures import run_die
from domain.town.ground import cell_of
from domain.town.terrain import BLOCKED, MEDIUM, Body, Landscape
from domain.town.unit import TownBattle, TownUnit

_USUAL_PARRY, _USUAL_TOUGHNESS = 5, 6
_NO_WALLS = frozenset[Cell]()
_RISK_OF_A_FREE_ATTACK = 0.22


def _usual_worth(die: int, wild: bool, goal: int, damage: Dice) -> float:
    chances = odds.attack_odds(die, wild, 0, goal, damage, _USUAL_TOUGHNESS)
    return sum(chances[3:]) + chances.shaken / 4


@lru_cache(maxsize=200_000)
def _exposure(landscape: Landscape, shooter: Cell, cell: Cell, walls: frozenset[Cell]) -> float:
    cover = landscape.cover(Body(shooter, MEDIUM), Body(cell, MEDIUM), walls)
    return 0.0 if cover == BLOCKED else max(0.2, 1 + cover / 4)


@cache
def _way(cost: int, is_walk: bool, enemies_left: int) -> Way:
    return Way("move" if is_walk else "run", cost, is_walk, _RISK_OF_A_FREE_ATTACK * enemies_left)


class TownTactics:
    def __init__(self, book: Book) -> None:
        self.book = book

    def _landscape(self, battle: TownBattle) -> Landscape:
        return self.book.landscape(battle.mission_in(self.book.pack).map)

    def threat(self, battle: TownBattle, unit: TownUnit) -> Threat:
        if not unit.is_standing:
            return Threat(0.0, 0)
        fight, sheet = Fight(self.book, battle, quiet_table()), unit.sheet
        wild, gear = fight.tier(unit).wild_die, fight.book.gear(unit.fighter)
        weapon, _ = attacks.melee_weapon(fight, unit)
        blow = attacks.weapon_dice(fight, unit, gear.get(weapon))
        shots = [(0.0, 0)]
        for one in (gear[kind] for kind in fight.book.carried(unit.fighter)):
            if one.range:
                worth = _usual_worth(
                    sheet.die(one.skill), wild, 5, attacks.weapon_dice(fight, unit, one)
                )
                shots.append((worth / (1 + one.reload / 2), one.range[0]))
        for spell in (fight.pack.spells[key] for key in sheet.spells if unit.power_points):
            if spell.damage:
                damage = self.book.dice(spell.damage)
                shots.append(
                    (_usual_worth(sheet.die("magic"), wild, spell.difficulty, damage), spell.range)
                )
        melee = _usual_worth(sheet.die("fighting"), wild, _USUAL_PARRY, blow)
        return Threat(melee / (1 + unit.shaken), total(fight.pace(unit)), *max(shots))

    def harm(self, unit: TownUnit) -> tuple[int, ...]:
        return unit.wounds, unit.shaken

    def exits(self, battle: TownBattle) -> Callable[[Cell], Iterable[tuple[Cell, int]]]:
        return self._landscape(battle).exits_for(MEDIUM)

    def exposure(self, battle: TownBattle, shooter: Cell, cell: Cell) -> float:
        walls = battle.walls if battle.kept else _NO_WALLS
        return _exposure(self._landscape(battle), shooter, cell, walls)

    def ways(self, battle: TownBattle, unit: TownUnit) -> Mapping[Cell, Way]:
        fight = Fight(self.book, battle, quiet_table())
        try:
            go.require_go(fight, unit, Deed("move"))
            require_mobile(unit)
        except Refusal:
            return {}
        if unit.moved or "run" in unit.used:
            return {}
        walk = placing.half_steps_left(fight, unit)
        can_run = not (unit.shaken or unit.dazed or unit.actions or unit.both_weapons)
        # As far as the running die takes him half of the time.
        found = placing.costs(fight, unit, walk + can_run * (run_die(fight.effects_of(unit)) + 2))
        engaged = [
            cell_of(enemy).around() for enemy in fight.ground.engaged_by(unit) if enemy.is_alert
        ]
        usual = {cost: _way(cost, cost <= walk, len(engaged)) for cost in set(found.values())}
        ways = {cell: usual[cost] for cell, cost in found.items()}
        for cell in {cell for held in engaged for cell in held if cell in found}:
            left = sum([cell not in held for held in engaged])
            ways[cell] = _way(found[cell], found[cell] <= walk, left)
        return ways

    @contextmanager
    def supposing(self, unit: TownUnit, cell: Cell, way: Way) -> Iterator[None]:
        was = unit.at, unit.moved
        unit.at, unit.moved = cell, True
        try:
            yield
        finally:
            unit.at, unit.moved = was

    def choices(self, battle: TownBattle, unit: TownUnit, stake: Stake) -> list[Choice]:
        return choices(Fight(self.book, battle, quiet_table()), unit, stake)
