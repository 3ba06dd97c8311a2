"""Times the exact odds of a whole attack against icepool. Run by hand: python tests/bench/odds.py

Both sides start cold for every attack: caches are cleared and dice are made anew. Imports are not
timed. The icepool model is as lean as agreement allows: each die explodes only as deep as 1e-7
needs, and totals are clipped as soon as higher ones cannot matter.
"""

import sys
from math import ceil, log
from statistics import median
from time import perf_counter

import icepool

from domain.core.dice import Dice
from domain.town import odds

TARGET, TOLERANCE, REPEATS = 10, 1e-6, 25
ATTACKS = [  # Skill die, Wild Die, modifier, Parry, damage, Toughness.
    (8, True, 0, 5, "d8+d6", 6),
    (6, False, 0, 5, "d6+d4", 5),
    (6, False, -2, 4, "2d6+1", 5),
    (12, True, 2, 8, "d12+d10+2", 11),
    (10, True, -1, 4, "2d8", 8),
]


def acing(sides, most):
    depth = min(ceil(log(1e7, sides)), most // sides)
    return icepool.Die(range(1, sides + 1)).explode(depth=depth).clip(max_outcome=most)


def by_icepool(die, wild, mod, parry, damage, toughness):
    """No attack here can hit on a 1, so critical failures need no model of their own."""
    needed, most = parry - mod, toughness + 12 - damage.plus
    roll = acing(die, needed + 4)
    if wild:
        roll = icepool.highest(roll, acing(6, needed + 4))
    first, second = (acing(sides, most) for sides in damage.sides)
    plain = (first + second).clip(max_outcome=most)

    def effect(total):
        return 2 + max(-1, min((total + damage.plus - toughness) // 4, 3))

    hit, raised = plain.map(effect), (plain + acing(6, most)).map(effect)
    result = roll.map(lambda total: 0 if total < needed else hit if total < needed + 4 else raised)
    return [result.quantity(outcome) / result.denominator() for outcome in range(6)]


def cold(function, attack):
    odds.trait_odds.cache_clear()
    odds.damage_odds.cache_clear()
    start = perf_counter()
    chances = function(*attack)
    return perf_counter() - start, chances


def main():
    ratios = []
    for *roll, damage, toughness in ATTACKS:
        attack = (*roll, Dice.parse(damage), toughness)
        runs = [(cold(odds.attack_odds, attack), cold(by_icepool, attack)) for _ in range(REPEATS)]
        ours, theirs = (median(run[side][0] for run in runs) for side in (0, 1))
        gap = max(abs(a - b) for a, b in zip(runs[0][0][1], runs[0][1][1], strict=True))
        if gap > TOLERANCE:
            sys.exit(f"The odds of {attack} differ by {gap:.1e}")
        ratios.append(theirs / ours)
        print(
            f"d{roll[0]:<3}{damage:10} ours {ours * 1e6:4.0f} us  icepool {theirs * 1e6:5.0f} us"
            f"  {ratios[-1]:4.0f}x  differ by {gap:.0e}"
        )
    print(f"median {median(ratios):.0f}x, least {min(ratios):.0f}x, target {TARGET}x")
    return int(min(ratios) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
