"""One fighter against another, face to face or at short range: chances from the real attacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import prod

from domain.combat.duel import DUELLISTS, OPEN_GROUND
from domain.core.dice import total
from domain.core.say import Say, say, term
from domain.core.table import quiet_table
from domain.state.battle import Deed
from domain.town import attacks, harm, odds, powers
from domain.town.attacks import Attack
from domain.town.book import Book
from domain.town.combat import TownCombat
from domain.town.deeds.casting import against_one
from domain.town.die import plus_of, sides_of
from domain.town.fight import Fight
from domain.town.ground import Shot
from domain.town.sheet import Townsman
from domain.town.unit import TownUnit

_SHORT_RANGE = Shot(0, 0, False)
Levels = dict[tuple[int, ...], float]  # For each blow 0, 1 or 2: a miss, a hit or a raise.


class Duel:
    """`followers` stand on his side, under his command."""

    def __init__(self, book: Book, fighter: Townsman, foe: Townsman, *followers: Townsman) -> None:
        cast = [
            replace(one, id=n, warband=2 if n == 2 else 1)
            for n, one in enumerate((fighter, foe, *followers), 1)
        ]
        battle = TownCombat(book).muster(0, "", DUELLISTS, cast)
        battle.terms = OPEN_GROUND
        self.fight = Fight(book, battle, quiet_table())
        self.unit, self.foe, *self.followers = battle.units

    def fells(self, unit: TownUnit, target: TownUnit) -> float:
        return max(chance for _, chance in self.attacks(unit, target))

    def attacks(self, unit: TownUnit, target: TownUnit) -> list[tuple[Say, float]]:
        """Each way that he has to attack, with its chance to bring the target down."""
        held, found = unit.weapon, list[tuple[Say, float]]()
        for weapon in self._weapons(unit):
            unit.weapon = weapon
            found += self._with_weapon(unit, target)
        unit.weapon = held
        return [*found, *self._both_weapons(unit, target), *self._with_powers(unit, target)]

    def _weapons(self, unit: TownUnit) -> list[str]:
        """The free dagger counts only for one who carries nothing to strike with."""
        gear, weapons = self.fight.book.gear(unit.fighter), self.fight.book.weapons(unit.fighter)
        carried = [kind for kind in weapons if kind in self.fight.book.carried(unit.fighter)]
        return carried if any(gear[kind].kind == "melee" for kind in carried) else weapons or [""]

    def chance_of(self, *blows: Attack) -> float:
        """That those attacks, one after another, bring their target down."""
        levels = {
            sum((level for level, _ in parts), ()): prod(p for _, p in parts)
            for parts in product(*(_levels(one).items() for one in blows))
        }
        return self._falls([one for one in blows for _ in range(one.test.dice)], levels)

    def _with_weapon(self, unit: TownUnit, target: TownUnit) -> Iterator[tuple[Say, float]]:
        fight, gear = self.fight, self.fight.in_hand(unit)
        name = attacks.weapon_name(fight, unit, unit.weapon)
        if gear and gear.kind == "ranged":
            yield name, self.chance_of(attacks.ranged(fight, unit, target, _SHORT_RANGE))
            return
        yield name, self.chance_of(attacks.melee(fight, unit, target, unit.weapon))
        if fight.amount(unit, "frenzy"):
            frenzied = attacks.melee(fight, unit, target, unit.weapon, ("frenzy",))
            yield say("advances.gauge.frenzy", weapon=name), self.chance_of(frenzied)

    def _both_weapons(self, unit: TownUnit, target: TownUnit) -> Iterator[tuple[Say, float]]:
        fight, held = self.fight, self.fight.in_hand(unit)
        if held and held.kind == "melee" and (second := fight.off_hand(unit)):
            unit.declared, unit.both_weapons = 2, True
            main = attacks.melee(fight, unit, target, unit.weapon)
            off = attacks.melee(fight, unit, target, second, ("off_hand",))
            unit.declared, unit.both_weapons = 1, False
            yield say("advances.gauge.both_weapons"), self.chance_of(main, off)

    def _with_powers(self, unit: TownUnit, target: TownUnit) -> Iterator[tuple[Say, float]]:
        fight = self.fight
        for verb, kind in powers.KINDS.items():
            for key in getattr(unit.sheet, kind):
                casting = powers.boosted(fight.book, Deed(verb, key))
                if casting.power.damage:
                    test, blow = against_one(fight, unit, casting, target)
                    strike = Attack(test, blow, harm.toughness_against(fight, blow))
                    # A raise adds nothing to a power's damage.
                    yield term(kind, key), self._falls([strike], {(1,): test.chance_of(1)})

    def _falls(self, blows: Sequence[Attack], levels: Levels) -> float:
        left = harm.wounds_to_fall(self.fight, blows[0].blow.target)
        return sum(
            chance * _falls_to([one for one in zip(blows, each, strict=True) if one[1]], left)
            for each, chance in levels.items()
        )


def _falls_to(hits: Sequence[tuple[Attack, int]], left: int, shaken: bool = False) -> float:
    """T4: a hit that only Shakes him makes the next such hit a wound."""
    if left <= 0 or not hits:
        return float(left <= 0)
    (attack, level), *rest = hits
    damage = odds.with_raise(attack.blow.damage) if level > 1 else attack.blow.damage
    chances = odds.damage_odds(damage, attack.toughness, shaken)
    harmed = (p * _falls_to(rest, left - wounds, True) for wounds, p in enumerate(chances[2:]))
    return chances.no_effect * _falls_to(rest, left, shaken) + sum(harmed)


def _levels(attack: Attack) -> Levels:
    test = attack.test
    if test.dice > 1:
        return _frenzy_levels(sides_of(test.die), test.wild, _needed(attack))
    hit, raised = test.chance_of(1), test.chance_of(2)
    return {(0,): 1 - hit, (1,): hit - raised, (2,): raised}


def _needed(attack: Attack) -> int:
    return attack.test.target - total(attack.test.mods) - plus_of(attack.test.die)


@lru_cache(maxsize=256)
def _frenzy_levels(sides: int, wild: bool, needed: int) -> Levels:
    """T1: the Wild Die may stand in for the weaker trait die, and a 1 on both is a miss."""
    top = max(needed + odds.RAISE, 2)  # Every total from here on is a raise.

    def totals(die: int) -> list[tuple[int, float]]:
        beyond = [odds.at_least(die, n) for n in range(1, top + 1)]
        return list(enumerate((a - b for a, b in zip(beyond, [*beyond[1:], 0], strict=True)), 1))

    def level(own: int, shared: int, is_weakest: bool) -> int:
        best = max(own, shared) if is_weakest else own
        return 0 if own == 1 and shared <= 1 else (best >= needed) + (best >= needed + odds.RAISE)

    levels: Levels = defaultdict(float)
    wilds = totals(odds.WILD_DIE) if wild else [(0, 1.0)]
    for (one, p), (two, q), (shared, r) in product(totals(sides), totals(sides), wilds):
        levels[level(one, shared, one <= two), level(two, shared, one > two)] += p * q * r
    return levels
