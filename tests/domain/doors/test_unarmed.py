"""D7: fists and feet."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    anna,
    boris,
    modifier,
    monster,
    play,
    refusal,
    reserve,
)

PUNCH = "Anna: punch Boris"


@pytest.mark.parametrize(("strength", "left"), [(14, 4), (15, 3)])
def test_d2_and_the_strength_bonus(strength, left):
    assert (
        play([anna(strength=strength), boris()], PUNCH, dice=[14, 2])["Boris"]["hit_points"] == left
    )


@pytest.mark.parametrize(("rounds", "left"), [(1, 4), (2, 5), (3, 5)])
def test_all_but_one_point_comes_back_at_one_a_round(rounds, left):
    played = play(
        [anna(strength=15), boris()],
        PUNCH,
        *NEXT_ROUND * rounds,
        dice=[10, 2, *SIDE_1_FIRST * rounds],
    )
    assert played["Boris"]["hit_points"] == left


@pytest.mark.parametrize(
    ("blow", "his", "save", "conditions"),
    [
        ("punch", {}, 12, ["stunned"]),
        ("punch", {}, 13, []),
        ("kick", {}, 12, ["prone"]),
        ("kick", {}, 13, []),
        ("kick", monster("4+1"), 10, ["prone"]),
        ("kick", monster("4+1"), 11, []),
        ("kick", {"conditions": ["fatigued"]}, 14, ["prone", "fatigued"]),
    ],
)
def test_a_hit_by_5_forces_a_save(blow, his, save, conditions):
    played = play([anna(), boris(**his)], f"Anna: {blow} Boris", dice=[15, 1, save])
    assert played["Boris"]["conditions"] == conditions


def test_a_stun_lasts_one_round():
    fighters, blow = [anna(), boris()], "Boris: attack Anna"
    assert refusal(fighters, PUNCH, "end", blow, dice=[15, 1, 1]) == "stunned"
    assert modifier(fighters, PUNCH, *NEXT_ROUND, blow, before=[15, 1, 1, 1, 6]) == 0


@pytest.mark.parametrize(
    ("hit_points", "face", "status"), [(2, 2, "unconscious"), (1, 2, "unconscious"), (1, 1, "dead")]
)
def test_at_0_with_points_to_come_back_he_is_unconscious(hit_points, face, status):
    assert (
        play([anna(), boris(hit_points=hit_points)], PUNCH, dice=[10, face])["Boris"]["status"]
        == status
    )


def test_the_real_point_of_a_knockout_stays_lost():
    fighters = [anna(strength=15), boris(hit_points=2), reserve()]
    woken = play(fighters, PUNCH, *NEXT_ROUND * 3, dice=[10, 2, *SIDE_1_FIRST * 3])["Boris"]
    assert (woken["status"], woken["hit_points"]) == ("active", 1)
