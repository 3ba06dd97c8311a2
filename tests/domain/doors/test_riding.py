"""D9: unhorsing, dismounting, hooves and mounted archers."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    horse,
    modifier,
    play,
    refusal,
    reserve,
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


def test_a_blow_at_the_horse_takes_its_armour_class_and_no_penalty_for_height():
    game = Game([anna(), *rider()]).do("Anna: attack Boris horse", dice=[12, 2])
    assert (rolls(game), game["Bay"]["hit_points"], game["Boris"]["hit_points"]) == (
        [("Anna", 20)],
        4,
        6,
    )
    assert refusal([anna(), boris()], "Anna: attack Boris horse") == "not_mounted"
    assert refusal([anna(gear=["spear"]), *rider()], f"{UNHORSE} horse") == "unhorsing_weapon"


def test_a_rider_whose_horse_is_killed_falls_unstunned():
    fallen = play([anna(), *rider()], "Anna: attack Boris horse", dice=[20, 6])["Boris"]
    assert (fallen["conditions"], fallen["move"]) == (["prone"], 12)


def test_a_kick_that_would_knock_him_prone_unhorses_him():
    fallen = play([anna(), *rider()], "Anna: kick Boris", dice=[20, 1, 1])["Boris"]
    assert (fallen["conditions"], fallen["move"]) == (["prone"], 12)


def test_a_stun_of_three_rounds_costs_three_goes():
    game = Game([anna(gear=["spear"]), *rider()]).do(UNHORSE, "end", dice=[20, 6])
    for _ in range(3):
        assert game.refusal("Boris: stand") == "stunned"
        game.do(*NEXT_ROUND, dice=SIDE_1_FIRST)
    assert game.do("Boris: stand")["Boris"]["conditions"] == []


def test_he_who_has_ridden_part_of_his_move_dismounts_with_less_left():
    fighters = [anna(rides=True), horse(), boris("Z20")]
    assert play(fighters, "Anna: move H2; dismount; move K2")["Anna"]["at"] == "K2"
    assert refusal(fighters, "Anna: move H2; dismount; move L2") == "too_far"
    assert refusal(fighters, "Anna: move N2; dismount", "Anna: move O2") == "move_left"


@pytest.mark.parametrize(
    ("his", "total"),
    [
        ({}, 13),
        ({"gear": ["shield"]}, 12),
        ({"gear": ["shield"], "facing": "north"}, 15),
        ({"gear": ["shield"], "facing": "east"}, 17),
        ({"conditions": ["prone"]}, 15),
        ({"conditions": ["invisible"]}, 9),
    ],
)
def test_hooves_attack_as_a_monster_of_the_horses_hit_dice(his, total):
    orders = (*NEXT_ROUND, "Anna: attack Boris")
    played = play([anna(rides=True), horse(), boris(**his)], *orders, dice=[*SIDE_1_FIRST, 1, 1])
    assert rolls(played)[-1] == ("Ash", total)


def test_what_the_hooves_kill_is_the_riders_kill():
    game = Game([anna(rides=True), horse(attacks=2, damage="d6+2"), boris(), reserve()])
    game.do(*NEXT_ROUND, "Anna: attack Boris", dice=[*SIDE_1_FIRST, 1, 8, 4])
    assert (game["Boris"]["status"], game.unit("Anna").kills) == ("dead", 1)
