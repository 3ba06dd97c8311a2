"""D2: initiative, holding a go, movement and facing."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    anna,
    boris,
    modifier,
    play,
    refusal,
    reserve,
    rolls,
    why,
)


@pytest.mark.parametrize(("dice", "first"), [([4, 3], 1), ([3, 4], 2), ([5, 5, 2, 2, 1, 6], 2)])
def test_the_higher_d6_goes_first_and_a_tie_is_rolled_again(dice, first):
    battle = play([anna(), boris("T2")], *NEXT_ROUND, dice=dice).battle
    assert (battle.round, battle.turn) == (2, first)


@pytest.mark.parametrize("deed", ["move A2", "attack Boris", "use", "face north", "parry"])
def test_nothing_follows_an_attack(deed):
    assert (
        refusal([anna(), boris()], "Anna: attack Boris", f"Anna: {deed}", dice=[1])
        == "after_attack"
    )


def test_harmless_deeds_mix_with_movement():
    assert play([anna(), boris("T9")], "Anna: move H2; use; move N2")["Anna"]["at"] == "N2"
    assert refusal([anna(), boris("T9")], "Anna: move H2; use; move O2") == "too_far"


def test_the_pack_takes_the_round():
    assert refusal([anna(), boris()], "Anna: rummage", "Anna: attack Boris") == "go_over"
    assert refusal([anna(), boris("T9")], "Anna: use; rummage") == "whole_round"
    assert refusal([anna(), boris("T9")], "Anna: move C2; rummage") == "whole_round"


@pytest.mark.parametrize(("cell", "refused"), [("J10", 0), ("K10", 1), ("M4", 0), ("M5", 1)])
def test_diagonals_count_one_and_a_half_rounded_up(cell, refused):
    played = play([anna(), boris("Z20")], f"Anna: move {cell}", refused=refused)
    assert played["Anna"]["at"] == ("B2" if refused else cell)
    assert why(played) == ("too_far" if refused else None)


def test_he_who_holds_goes_between_the_enemys_move_and_blow():
    orders = (
        "Anna: hold",
        "end",
        "Boris: move C2",
        "end",
        "Anna: attack Boris",
        "end",
        "Boris: attack Anna",
    )
    assert rolls(play([anna(), boris("H2")], *orders, dice=[2, 3])) == [("Anna", 12), ("Boris", 13)]


def test_the_enemy_cannot_act_before_a_held_go_or_move_after_it():
    assert refusal([anna(), boris()], "Anna: hold", "end", "Boris: attack Anna") == "moves_only"
    assert refusal([anna(), boris()], "Anna: hold", *["end"] * 3, "Boris: move D2") == "moves_over"


def test_he_holds_only_what_he_has_not_used():
    orders = ("Anna: move L2; hold", "end", "end")
    assert play([anna(), boris("Z9")], *orders, "Anna: move N2")["Anna"]["at"] == "N2"
    assert refusal([anna(), boris("Z9")], *orders, "Anna: move O2") == "too_far"


def test_only_the_winners_hold_and_only_holders_go_late():
    assert refusal([anna(), boris()], "end", "Boris: hold") == "hold"
    fighters = [anna(), reserve(1), boris()]
    assert refusal(fighters, "Anna: hold", "end", "end", "Yuri: move B20") == "go_over"


@pytest.mark.parametrize(
    ("cell", "bonus"),
    [("B2", 0), ("B3", 0), ("B4", 0), ("C2", 2), ("C4", 2), ("D2", 4), ("D3", 4), ("D4", 4)],
)
def test_three_cells_are_his_front_two_his_flanks_and_three_his_rear(cell, bonus):
    assert modifier([anna(cell), boris("C3")], "Anna: attack Boris") == bonus


def test_he_faces_as_he_likes_and_an_attack_turns_him():
    assert play([anna(), boris()], "Anna: face north")["Anna"]["facing"] == "north"
    assert play([anna(), boris("B3")], "Anna: attack Boris", dice=[1])["Anna"]["facing"] == "south"
