"""T1: aces, the Wild Die, and the figures of a fighter."""

import pytest

from tests.support.rolls import totals
from tests.support.scenes import anna, boris, fighter, play


def test_both_dice_ace_without_limit_and_the_higher_counts():
    played = play([anna(), boris()], "Anna: attack Boris", dice=[8, 8, 1, 6, 6, 6, 2, 1, 1, 1])
    assert totals(played) == [20]


@pytest.mark.parametrize(
    ("keys", "dice", "total"),
    [
        ({"skills": {}}, [4, 2, 1], 4),
        ({"skills": {}}, [2, 5], 3),
        ({"skills": {"fighting": "d12+2"}}, [2, 1], 4),
        ({"tier": "semi_wild"}, [2, 4], 4),
        ({"tier": "extra"}, [4], 4),
        ({"wounds": 2}, [2, 5], 3),
    ],
)
def test_totals(keys, dice, total):
    assert totals(play([anna(**keys), boris()], "Anna: attack Boris", dice=dice)) == [total]


@pytest.mark.parametrize(
    ("keys", "figures"),
    [
        ({}, (6, 2, 5)),
        ({"skills": {"fighting": "d12"}, "attributes": {"vigor": "d4"}}, (6, 8, 4)),
        ({"tier": "wild", "wounds": 2}, (4, 2, 5)),
        ({"tier": "wild", "wounds": 2, "hindrances": ["lame", "obese", "elderly"]}, (1, 2, 6)),
        ({"status": "dying", "wounds": 1}, (5, -2, 5)),
    ],
)
def test_pace_parry_and_toughness(keys, figures):
    him = play([anna(), fighter("Boris", "C2", 2, **keys)])["Boris"]
    assert (him["pace"], him["parry"], him["toughness"]) == figures
