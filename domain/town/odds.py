"""Exact chances. Aces have no limit, but every question asked here has a finite answer."""

from functools import lru_cache
from typing import NamedTuple

from domain.core.dice import Dice
from domain.town.die import plus_of, sides_of

RAISE = 4
WILD_DIE = 6


class TraitOdds(NamedTuple):
    success: float  # Raises included.
    raised: float
    critical_failure: float


class AttackOdds(NamedTuple):
    miss: float
    no_effect: float
    shaken: float
    wounds_1: float
    wounds_2: float
    wounds_3_or_more: float


def at_least(sides: int, total: int) -> float:
    """The chance that one acing die comes to that total or more."""
    if total <= 1:
        return 1.0
    aces, rest = divmod(total - 1, sides)
    return (1 / sides) ** aces * (sides - rest) / sides


def reaches(die: int, wild: bool, mod: int, total: int) -> float:
    """The chance of a trait roll's total being that or more, critical failure or not."""
    needed = total - mod - plus_of(die)
    short = 1 - at_least(sides_of(die), needed)
    return 1 - (short * (1 - at_least(WILD_DIE, needed)) if wild else short)


def critical_failure(die: int, wild: bool) -> float:
    return 1 / sides_of(die) / (WILD_DIE if wild else 1)


def succeeds(die: int, wild: bool, mod: int, target: int) -> float:
    """T7: a critical failure fails even when its total would do."""
    ones_would_do = 1 + mod + plus_of(die) >= target
    return reaches(die, wild, mod, target) - ones_would_do * critical_failure(die, wild)


@lru_cache(maxsize=4096)
def trait_odds(die: int, wild: bool, mod: int = 0, target: int = 4) -> TraitOdds:
    success, raised = (succeeds(die, wild, mod, target + more) for more in (0, RAISE))
    return TraitOdds(success, raised, critical_failure(die, wild))


@lru_cache(maxsize=1024)
def opposed_odds(actor: tuple[int, bool, int], other: tuple[int, bool, int]) -> TraitOdds:
    """T1: the actor needs 4 and more than the other's total. Each side is (die, wild, mod)."""
    fumble = critical_failure(*other[:2])
    success, raised = (fumble * succeeds(*actor, beat) for beat in (4, 4 + RAISE))
    lowest = 2 + other[2] + plus_of(other[0])
    for total in range(lowest, lowest + 80):  # What lies beyond is under 1e-12.
        chance = reaches(*other, total) - reaches(*other, total + 1)
        success += chance * succeeds(*actor, max(4, total + 1))
        raised += chance * succeeds(*actor, max(4, total + RAISE))
    return TraitOdds(success, raised, critical_failure(*actor[:2]))


def _with_die(totals: list[float], sides: int) -> list[float]:
    """The chance of each total once one more acing die is added; the list keeps its length."""
    added = [0.0] * len(totals)
    window = 0.0  # Of the totals from which a face that does not ace leads here.
    for total in range(1, len(totals)):
        window += totals[total - 1]
        if total >= sides:
            window -= totals[total - sides]
        added[total] = (window + (added[total - sides] if total >= sides else 0.0)) / sides
    return added


@lru_cache(maxsize=4096)
def damage_odds(damage: Dice, toughness: int, shaken: bool) -> AttackOdds:
    """T4: what a hit does."""
    needed = toughness - damage.plus
    totals = [1.0] + [0.0] * max(needed + 3 * RAISE, 0)
    for sides in damage.sides:
        totals = _with_die(totals, sides)
    none, no_wound, one, two = (sum(totals[: max(needed + n * RAISE, 0)]) for n in range(4))
    more = max(0.0, 1 - two)  # Rounding can leave a hair below 0.
    if shaken:
        return AttackOdds(0.0, none, 0.0, one - none, two - one, more)
    return AttackOdds(0.0, none, no_wound - none, one - no_wound, two - one, more)


def with_raise(damage: Dice) -> Dice:
    return Dice((*damage.sides, 6), damage.plus)


def blow_odds(hit: float, raised: float, damage: Dice, toughness: int, shaken: bool) -> AttackOdds:
    plain = damage_odds(damage, toughness, shaken)
    better = damage_odds(with_raise(damage), toughness, shaken)
    _, *results = [(hit - raised) * a + raised * b for a, b in zip(plain, better, strict=True)]
    return AttackOdds(1 - hit, *results)


def attack_odds(
    die: int, wild: bool, mod: int, parry: int, damage: Dice, toughness: int, shaken: bool = False
) -> AttackOdds:
    roll = trait_odds(die, wild, mod, parry)
    return blow_odds(roll.success, roll.raised, damage, toughness, shaken)
