"""D10: the dead, experience and levels."""

from dataclasses import replace

import pytest

from domain.core.dice import total
from tests.support.doors_scenes import (
    SIDE_1_FIRST,
    anna,
    boris,
    fighter,
    horse,
    monster,
    play,
    refusal,
    reserve,
)


def earned(played, name, **changes):
    unit = played.unit(name)
    after = replace(played.campaign.warband(unit.warband).aftermath, **changes)
    return total(played.rules.careers.awards(unit.fighter, after.fate_of(unit.id), after))


def victory(hit_dice, *others, **hers):
    return play(
        [anna(**hers), *others, boris(**monster(hit_dice))], "Anna: attack Boris", dice=[20, 6]
    )


@pytest.mark.parametrize(
    ("hit_dice", "xp"), [("1/2", 50), ("1-1", 100), ("1", 100), ("1+1", 200), ("4+1", 500)]
)
def test_100_xp_per_hit_die_and_a_plus_is_one_more(hit_dice, xp):
    assert earned(victory(hit_dice), "Anna") == xp


def test_survivors_share_it_with_1_xp_per_gold_piece():
    played = victory("4", reserve(1), horse(), fighter("Ivo", "A9", status="dead"))
    assert [earned(played, name, loot=60) for name in ("Anna", "Yuri", "Ash", "Ivo")] == [
        230,
        230,
        0,
        0,
    ]


def test_nobody_gains_more_than_one_level_per_battle():
    assert 2000 <= earned(victory("1"), "Anna", loot=50_000) < 4000


@pytest.mark.parametrize(
    ("status", "winner", "is_lost"),
    [
        ("dead", 1, True),
        ("unconscious", 1, False),
        ("unconscious", 0, False),
        ("unconscious", 2, True),
        ("fled", 2, False),
    ],
)
def test_who_is_lost(status, winner, is_lost):
    played = play([anna(status=status), reserve(1), boris()], stage="aftermath", winner=winner)
    assert played.campaign.fighter(played.unit("Anna").id).dead == is_lost


def test_survivors_regain_all_hit_points():
    orders = ("end", "Boris: attack Anna", "end", "Anna: attack Boris")
    played = play([anna(), boris()], *orders, dice=[20, 5, *SIDE_1_FIRST, 20, 6])
    assert played.campaign.fighter(played.unit("Anna").id).sheet.hit_points == 6


@pytest.mark.parametrize(
    ("hers", "dice", "hit_points"),
    [
        ({}, [4, 5], 9),
        ({}, [1, 2], 6),
        ({"constitution": 15}, [4, 5], 11),
        ({"constitution": 14}, [4, 5], 9),
        ({"constitution": 6}, [4, 5], 7),
        ({"constitution": 7}, [4, 5], 9),
        ({"level": 4, "xp": 16000}, [2] * 5, 11),
    ],
)
def test_hit_points_are_rolled_anew_and_never_go_down(hers, dice, hit_points):
    played = play([anna(**{"xp": 2000} | hers)], "Anna: level_up", stage="camp", dice=dice)
    assert played.campaign.fighters[0].sheet.hit_points == hit_points


def test_no_level_without_the_experience():
    assert refusal([anna(xp=1999)], "Anna: level_up", stage="camp") == "experience"
