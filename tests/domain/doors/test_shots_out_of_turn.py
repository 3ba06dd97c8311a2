"""D5: shots at passers-by, second shots, and throws at a charger."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    anna,
    boris,
    fighter,
    play,
    refusal,
    reserve,
    rolls,
)

BOW, REACTS, APPROACH = ["short_bow"], ["Boris reaction"], "Anna: move H2"


def test_a_shooter_who_lost_the_initiative_shoots_at_one_who_approaches():
    played = play([anna(), boris("P2", gear=BOW)], APPROACH, answers=REACTS, dice=[8, 2])
    assert (played["Anna"]["hit_points"], played["Anna"]["at"]) == (4, "H2")


def test_he_shoots_at_one_who_passes():
    played = play([anna(), boris("G6", gear=BOW)], "Anna: move N2", answers=REACTS, dice=[1])
    assert rolls(played) == [("Boris", 13)]


@pytest.mark.parametrize("deed", ["move Q2", "shoot Anna"])
def test_then_he_neither_moves_nor_has_his_ordinary_shot(deed):
    fighters = [anna(), boris("P2", gear=BOW)]
    assert (
        refusal(fighters, APPROACH, "end", f"Boris: {deed}", answers=REACTS, dice=[1])
        == "after_attack"
    )


def test_not_after_moving_nor_at_one_who_goes_away():
    fighters = [anna(gear=BOW), boris("P2")]
    assert not play(fighters, "Anna: move C2", "end", "Boris: move K2").asked
    assert not play(fighters, "end", "Boris: move T2").asked
    assert play(fighters, "end", "Boris: move K2").asked == ["Anna reaction"]


@pytest.mark.parametrize(
    ("gear", "asked"), [(["javelin"], REACTS), (["spear", "mace"], REACTS), (["spear"], [])]
)
def test_throwers_may_too_unless_it_would_disarm_them(gear, asked):
    assert play([anna(), boris("P2", gear=gear)], APPROACH).asked == asked


def test_an_archer_keeps_his_second_shot_after_one_at_a_passer_by():
    answers = [*REACTS, "Boris second_shot"]
    played = play(
        [anna(), boris("P2", gear=BOW)],
        APPROACH,
        *NEXT_ROUND,
        answers=answers,
        dice=[1, 2, *SIDE_1_FIRST],
    )
    assert rolls(played) == [("Boris", 13), ("Boris", 14)]


@pytest.mark.parametrize(
    ("weapon", "first", "again"),
    [
        ("short_bow", "", True),
        ("long_bow", "", True),
        ("short_bow", "move C2;", False),
        ("sling", "", False),
        ("light_crossbow", "", False),
    ],
)
def test_only_an_archer_who_stood_still_shoots_again(weapon, first, again):
    orders, dice = (f"Anna: {first} shoot Boris", *NEXT_ROUND), [1] * (1 + again) + SIDE_1_FIRST
    played = play(
        [anna(gear=[weapon]), boris("P2")], *orders, answers=["Anna second_shot"], dice=dice
    )
    assert len(rolls(played)) == 1 + again


def test_melee_costs_him_the_second_shot():
    orders = ("Anna: shoot Boris", "end", "Boris: move C2; attack Anna", "end")
    assert not play(
        [anna(gear=BOW), boris("H2"), reserve()], *orders, dice=[1, 1, *SIDE_1_FIRST]
    ).asked


@pytest.mark.parametrize("weapon", ["hand_axe", "spear", "javelin"])
def test_he_throws_first_at_a_charger_even_after_his_go(weapon):
    orders = ("Anna: move C2; parry", "end", "Boris: charge Anna")
    played = play(
        [anna(gear=["sword", weapon]), boris("L2")], *orders, answers=["Anna throw"], dice=[1, 1]
    )
    assert [name for name, _ in rolls(played)] == ["Anna", "Boris"]


def test_not_a_dagger():
    assert not play(
        [anna(), boris("H2", gear=["sword", "dagger"])], "Anna: charge Boris", dice=[1]
    ).asked


def test_he_throws_before_the_charger_comes_beside_his_ally():
    fighters = [anna(), boris("L2", gear=["sword", "javelin"]), fighter("Gleb", "K3", 2)]
    played = play(fighters, "Anna: charge Boris", answers=["Boris throw"], dice=[20, 6])
    assert (played["Anna"]["status"], played["Anna"]["at"]) == ("dead", "I2")


def test_a_spear_once_thrown_does_not_strike_first():
    played = play(
        [anna(), boris("H2", gear=["spear", "dagger"])],
        "Anna: charge Boris",
        answers=["Boris throw"],
        dice=[1, 1],
    )
    assert [name for name, _ in rolls(played)] == ["Boris", "Anna"]
