"""Exact chances for dice that do not ace."""

from collections import defaultdict
from functools import lru_cache

from domain.core.dice import Dice

TO_HIT = 20
WINS_THE_RACE = 15 / 36  # A d6 each, and a tie loses.


def hit_chance(bonus: int) -> float:
    """D1: d20 + bonus of 20 or more, with no natural 1 or 20."""
    return max(0, min(20, bonus + 21 - TO_HIT)) / 20


@lru_cache(maxsize=256)
def totals(dice: Dice) -> dict[int, float]:
    chances = {dice.plus: 1.0}
    for sides in dice.sides:
        added: defaultdict[int, float] = defaultdict(float)
        for total, chance in chances.items():
            for face in range(1, sides + 1):
                added[total + face] += chance / sides
        chances = dict(added)
    return chances


@lru_cache(maxsize=256)
def mean(damage: Dice) -> float:
    return sum(max(total, 1) * chance for total, chance in totals(damage).items())


@lru_cache(maxsize=1024)
def against(damage: Dice, hit_points: int) -> tuple[float, float]:
    """The chance that a hit takes all those hit points, and the share that it takes on average."""
    dealt = [(max(total, 1), chance) for total, chance in totals(damage).items()]
    kills = sum(chance for total, chance in dealt if total >= hit_points)
    return kills, sum(chance * min(total / hit_points, 1.0) for total, chance in dealt)


@lru_cache(maxsize=1024)
def fells(damage: Dice, hit_points: int, chance: float, blows: int) -> float:
    """The chance that so many blows, each with that chance to hit, take all those hit points."""
    if hit_points <= 0 or not blows:
        return float(hit_points <= 0)
    after_a_hit = sum(
        p * fells(damage, hit_points - max(total, 1), chance, blows - 1)
        for total, p in totals(damage).items()
    )
    return chance * after_a_hit + (1 - chance) * fells(damage, hit_points, chance, blows - 1)


def beats(one: Dice, other: Dice) -> float:
    """The chance of the first coming to more."""
    theirs = totals(other).items()
    return sum(p * q for mine, p in totals(one).items() for his, q in theirs if mine > his)
