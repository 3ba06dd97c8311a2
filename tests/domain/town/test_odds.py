"""The odds, against icepool's independent arithmetic."""

from functools import cache
from itertools import product

import icepool
import pytest

from data.packs.stock import stock_pack
from domain.core.dice import Dice
from domain.town.injuries import injury_odds
from domain.town.odds import attack_odds, trait_odds

UNSKILLED = 0
DICE = (UNSKILLED, 4, 6, 8, 10, 12, 13, 15)
CRITICAL = -1000


def close_to(expected):
    return pytest.approx(expected, abs=1e-6)


@cache
def acing(sides):
    return icepool.d(sides).explode(depth=14)


@cache
def trait_total(die, wild):
    """Before modifiers, with a critical failure as a total that nothing can save."""
    sides, plus = (4, -2) if die == UNSKILLED else (min(die, 12), max(die - 12, 0))

    def total(own, other):
        return CRITICAL if own == other == 1 else max(own, other) + plus

    return icepool.map(total, acing(sides), acing(6) if wild else 1)


@pytest.mark.parametrize(("die", "wild"), list(product(DICE, (False, True))))
def test_a_trait_roll(die, wild):
    total = trait_total(die, wild)
    for mod, target in product((-7, -2, 0, 1, 4, 9), (-1, 2, 4, 7, 13)):
        odds = trait_odds(die, wild, mod, target)
        assert odds.success == close_to(float(total.probability(">=", target - mod)))
        assert odds.raised == close_to(float(total.probability(">=", target + 4 - mod)))
        assert odds.critical_failure == close_to(float(total.probability(CRITICAL)))


@pytest.mark.parametrize("shaken", [False, True])
@pytest.mark.parametrize(
    ("die", "wild", "mod", "parry", "damage", "toughness"),
    [
        (8, True, 0, 5, "d8+d6", 6),
        (6, False, -2, 4, "2d6+1", 5),
        (UNSKILLED, True, 1, 2, "d4+d4", 9),
        (UNSKILLED, False, 0, 6, "d4-1", 2),
        (14, True, 2, 9, "d12+d10+2", 14),
        (4, False, 6, 1, "3d6", 1),
        (10, True, -4, 7, "2d8", 25),
    ],
)
def test_a_whole_attack(die, wild, mod, parry, damage, toughness, shaken):
    dice = Dice.parse(damage)
    plain = sum(map(acing, dice.sides)) + dice.plus

    def effect(total):
        over = total - toughness
        wounds = min(max(over // 4, int(shaken)), 3)
        names = ("shaken", "wounds_1", "wounds_2", "wounds_3_or_more")
        return "no_effect" if over < 0 else names[wounds]

    by_degree = ("miss", plain.map(effect), (plain + acing(6)).map(effect))
    degree = trait_total(die, wild).map(lambda t: (t + mod >= parry) + (t + mod >= parry + 4))
    expected = degree.map(lambda hit: by_degree[hit])

    odds = attack_odds(die, wild, mod, parry, dice, toughness, shaken)._asdict()
    assert odds == close_to({key: float(expected.probability(key)) for key in odds})
    assert sum(odds.values()) == close_to(1)


@pytest.mark.parametrize(("status", "penalty"), [("out", -4), ("dying", -1), ("stabilized", 0)])
def test_an_injury_roll(status, penalty):
    by_total = ["dead", "maimed", "broken", "long_recovery", "laid_up", "sore"]
    by_total += ["recovered"] * 6 + ["scarred", "hardened"]
    for tier, lost, undead in product(("extra", "semi_wild", "wild"), (False, True), (False, True)):
        modifier, odds = injury_odds(stock_pack("town"), status, tier, lost, undead)
        assert modifier == penalty - lost + (tier != "extra") + undead
        expected = (2 @ icepool.d6 + modifier).clip(0, 13).map(lambda total: by_total[total])
        assert odds == close_to({key: float(expected.probability(key)) for key in by_total})
