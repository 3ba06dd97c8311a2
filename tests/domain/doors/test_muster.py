"""How a battle begins: twists of the mission, horses, and the weapon in hand."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from domain.orders.fighting import StartBattle
from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    at_table,
    boris,
    fighter,
    horse,
    monster,
    on_mission,
    reserve,
)


def test_in_a_night_raid_the_second_side_is_asleep_and_fatigued():
    game = on_mission([anna(), boris(rides=True), horse(2)], "night_raid")
    assert (game["Anna"]["conditions"], game["Boris"]["conditions"]) == ([], ["prone", "fatigued"])
    assert game["Boris"]["move"] == 12


@pytest.mark.parametrize(
    ("mission", "move", "weapon"), [("open_field", 24, "lance"), ("corridor", 12, "sword")]
)
def test_nobody_rides_in_a_dungeon(mission, move, weapon):
    game = on_mission([anna(rides=True, gear=["lance", "sword"]), horse(), boris()], mission)
    assert (game["Anna"]["move"], game.unit("Anna").weapon) == (move, weapon)


@pytest.mark.parametrize(
    ("mission", "gear", "weapon"),
    [
        ("open_field", ["mail", "pike", "sword"], "pike"),
        ("corridor", ["mail", "pike", "sword"], "sword"),
        ("corridor", ["mail", "pike"], "pike"),
        ("corridor", ["mail"], ""),
    ],
)
def test_he_starts_with_the_first_weapon_that_he_can_use(mission, gear, weapon):
    assert on_mission([anna(gear=gear), boris()], mission).unit("Anna").weapon == weapon


def test_riders_take_their_own_sides_horses_in_order():
    riders = [fighter("Ivo", "A9"), anna(rides=True), reserve(1, rides=True)]
    game = at_table([horse(), *riders, boris(rides=True), horse(2, move=18)])
    assert [game[name]["move"] for name in ("Ivo", "Anna", "Yuri", "Boris")] == [12, 24, 12, 18]


@pytest.mark.parametrize(("leader", "leads"), [("Ash", "Anna"), ("Yuri", "Yuri")])
def test_a_horse_does_not_lead(leader, leads):
    game = Game([horse(), anna(), reserve(1), boris()])
    first, second = game.battle.sides
    sides = (replace(first, leader=game.unit(leader).id), second)
    battle = game.combat.muster(1, "open_field", sides, game.campaign.fighters)
    assert battle.unit(battle.side(1).leader).name == leads


def test_the_sides_start_facing_each_other():
    game = Game([anna(), boris()], stage="camp").do(StartBattle(1, 2, "open_field"))
    game.correct("Anna", at="C5").correct("Boris", at="C15").do(*NEXT_ROUND, dice=SIDE_1_FIRST)
    assert (game["Anna"]["facing"], game["Boris"]["facing"]) == ("south", "north")


@pytest.mark.parametrize(
    ("twists", "his", "tests"),
    [
        ({}, {}, False),
        ({"shaky": (2,)}, {}, True),
        ({"shaky": (1,)}, {}, False),
        ({"shaky": (2,)}, monster("1"), False),
        ({"steady": (2,)}, {"tests_morale": True}, False),
        ({"steady": (1,)}, {"tests_morale": True}, True),
    ],
)
def test_the_mission_says_who_tests_morale(twists, his, tests):
    game = Game([anna(), boris(), reserve(**his)])
    pack = game.rules.pack
    missions = {"scene": replace(pack.missions["scene"], twists=twists)}
    game.rules = make_rules(replace(pack, missions=missions), {})
    game.do("Anna: attack Boris", dice=[20, 6, *[1, 1] * tests])
    assert game["Gleb"]["status"] == ("fled" if tests else "active")


def test_a_prize_is_taken_from_beside_it_and_dropped_by_one_who_falls():
    game = on_mission([anna(), reserve(1), boris()], "night_raid")
    assert "take" in game.offers("Anna")
    assert game.refusal("Anna: take") == "no_prize_here"
    game.correct("Anna", at="Q6").do("Anna: take")
    assert game.battle.prizes[0].carrier == game.unit("Anna").id
    assert str(game.correct("Anna", status="dead").battle.prizes[0].at) == "Q6"


@pytest.mark.parametrize(
    ("gear", "rides", "weapon"),
    [
        (["lance", "sword"], False, "sword"),
        (["lance", "sword"], True, "lance"),
        (["lance"], False, "lance"),
    ],
)
def test_a_man_on_foot_leaves_his_lance_for_another_weapon(gear, rides, weapon):
    assert Game([anna(gear=gear, rides=rides), horse(), boris()]).unit("Anna").weapon == weapon


def test_the_last_round_of_a_mission_ends_the_battle():
    game = on_mission([anna(), boris()], "night_raid").correct_battle(round=5)
    assert game.do(*NEXT_ROUND).battle.winner == 2


def test_a_break_through_scores_as_the_turn_ends():
    game = on_mission([anna(), boris()], "open_field").correct("Anna", at="AN9")
    assert (game.battle.side(1).score, game.do("end").battle.side(1).score) == (0, 1)
