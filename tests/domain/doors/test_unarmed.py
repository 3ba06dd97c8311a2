"""D7: fists and feet."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    fighter,
    ground,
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


def test_a_weapon_leaves_him_unconscious_only_while_points_remain_to_come_back():
    def status(damage):
        fighters = [anna(strength=15), fighter("Ivo", "B3"), boris()]
        return play(fighters, PUNCH, "Ivo: attack Boris", dice=[10, 2, 10, damage])["Boris"][
            "status"
        ]

    assert [status(damage) for damage in (3, 4, 5)] == ["unconscious", "unconscious", "dead"]


def test_the_points_of_several_blows_all_come_back():
    orders = (PUNCH, "Ivo: punch Boris", *NEXT_ROUND * 2)
    played = play(
        [anna(), fighter("Ivo", "B3"), boris()], *orders, dice=[10, 2, 10, 2, *SIDE_1_FIRST * 2]
    )
    assert played["Boris"]["hit_points"] == 4


def test_he_wakes_prone_and_beside_whoever_stands_in_his_place():
    orders = (PUNCH, "Ivo: move C2", *NEXT_ROUND)
    fighters = [anna(), fighter("Ivo", "E2"), boris(hit_points=2), reserve()]
    woken = play(fighters, *orders, dice=[10, 2, *SIDE_1_FIRST], map=ground(C1="#", C3="#"))[
        "Boris"
    ]
    assert (woken["at"], woken["conditions"]) == ("D2", ["prone"])


def test_a_weapon_forces_no_save_and_neither_does_a_knockout():
    assert "doors.save" not in play([anna(), boris()], "Anna: attack Boris", dice=[20, 1]).told
    assert "doors.save" not in play([anna(), boris(hit_points=2)], PUNCH, dice=[20, 2]).told


@pytest.mark.parametrize(("hit_dice", "goal"), [("1/2", 13), ("3+1", 13), ("7", 9), ("30", 7)])
def test_a_monster_saves_as_a_fighter_of_its_hit_dice(hit_dice, goal):
    def conditions(face):
        return play([anna(), boris(**monster(hit_dice))], PUNCH, dice=[20, 1, face])["Boris"][
            "conditions"
        ]

    assert (conditions(goal - 1), conditions(goal)) == (["stunned"], [])


def test_a_stun_costs_one_go_when_the_turn_is_split_by_a_held_one():
    game = Game([anna(), reserve(1), boris()]).do(PUNCH, "Yuri: hold", "end", dice=[20, 1, 1])
    assert game.do("end", "end").refusal("Boris: attack Anna") == "stunned"
    assert game.do("end", dice=SIDE_1_FIRST)["Boris"]["conditions"] == []


def test_a_stun_is_used_up_by_the_go_of_a_side_that_won_the_initiative():
    game = Game([anna(conditions=["stunned"]), reserve(1), boris()]).do("end")
    assert game["Anna"]["conditions"] == []
