"""D9: unhorsing, dismounting, hooves and mounted archers."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    anna,
    boris,
    horse,
    modifier,
    play,
    refusal,
    rolls,
)

UNHORSE = "Anna: attack Boris unhorse"


def rider(at="C2"):
    return [boris(at, rides=True), horse(2)]


@pytest.mark.parametrize("weapon", ["spear", "pole_arm", "halberd", "pike"])
def test_unhorsing_has_no_penalty_for_height(weapon):
    assert modifier([anna(gear=[weapon]), *rider()], UNHORSE) == 0


def test_it_needs_a_fit_weapon_and_a_rider():
    assert refusal([anna(), *rider()], UNHORSE) == "unhorsing_weapon"
    assert refusal([anna(gear=["spear"]), boris()], UNHORSE) == "not_mounted"


@pytest.mark.parametrize(("face", "rounds"), list(enumerate([0, 0, 1, 1, 1, 3], 1)))
def test_he_falls_or_is_stunned_in_place_of_damage(face, rounds):
    unit = play([anna(gear=["spear"]), *rider()], UNHORSE, dice=[10, face]).unit("Boris")
    assert (unit.mount, unit.prone, unit.stunned, unit.hit_points) == (0, True, rounds, 6)


def test_unhorsing_costs_half_of_the_attackers_move():
    her, charge = anna(gear=["spear"]), "Anna: charge Boris unhorse"
    assert modifier([her, *rider("I2")], "Anna: move H2", UNHORSE) == 0
    assert refusal([her, *rider("J2")], "Anna: move I2", UNHORSE) == "half_move"
    assert modifier([her, *rider("L2")], charge) == 2
    assert refusal([her, *rider("M2")], charge) == "beyond_charge"


def test_dismounting_costs_half_of_his_move():
    fighters = [anna(rides=True), horse(), boris("Z20")]
    assert play(fighters, "Anna: dismount; move H2")["Anna"]["at"] == "H2"
    assert refusal(fighters, "Anna: dismount; move I2") == "too_far"
    assert refusal(fighters, "Anna: move O2; dismount") == "half_move"


@pytest.mark.parametrize("hooves", [1, 2])
def test_the_horse_strikes_from_the_second_round(hooves):
    orders = ("Anna: move G2; attack Boris", *NEXT_ROUND, "Anna: attack Boris")
    played = play(
        [anna(rides=True), horse(attacks=hooves), boris("H2")],
        *orders,
        dice=[1, *SIDE_1_FIRST, 1, *[1] * hooves],
    )
    assert [name for name, _ in rolls(played)] == ["Anna", "Anna", *["Ash"] * hooves]


def test_hooves_gain_from_the_rear_and_spare_riders():
    orders, dice = (*NEXT_ROUND, "Anna: attack Boris"), [*SIDE_1_FIRST, 1]
    mounted = [anna(rides=True), horse()]
    assert modifier([*mounted, boris(facing="east")], *orders, before=dice) == 2 + 4
    assert len(rolls(play([*mounted, *rider()], *orders, dice=dice))) == 1


def test_a_mounted_archer_shoots_between_two_halves_of_his_move():
    fighters = [anna(rides=True, gear=["short_bow"]), horse(), boris("N12")]
    assert play(fighters, "Anna: move N2; shoot Boris; move Z2", dice=[1])["Anna"]["at"] == "Z2"
    assert refusal(fighters, "Anna: move C2; shoot Boris; move P2") == "too_far"
    assert refusal(fighters, "Anna: move O2; shoot Boris; move P2") == "after_attack"
