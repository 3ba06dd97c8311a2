"""The rules at a real table, where the players say what a map would show."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    anna,
    at_table,
    boris,
    monster,
    reserve,
    rolls,
    topic,
)

ATTACK, SHOOT, BOW = "Anna: attack Boris", "Anna: shoot Boris", ["short_bow"]


@pytest.mark.parametrize(
    ("position", "total"),
    [("front/level", 11), ("flank/level", 13), ("rear/above", 17), ("front/below", 9)],
)
def test_the_player_says_from_where_a_blow_comes(position, total):
    game = at_table([anna(), boris()]).do(ATTACK, dice=[1], position=position)
    assert (rolls(game), game.asked) == ([("Anna", total)], ["position", "ready"])


def test_a_position_is_remembered_for_that_pair_alone():
    game = at_table([anna(), boris()]).do(ATTACK, dice=[1], position="rear/level")
    game.do("end", "Boris: attack Anna", "end", ATTACK, dice=[1, *SIDE_1_FIRST, 1])
    assert rolls(game) == [("Boris", 11), ("Anna", 15)]


@pytest.mark.parametrize(
    ("says", "total"),
    [({}, 13), ({"range": 1}, 12), ({"range": 2}, 11), ({"range": 2, "cover": "yes"}, 7)],
)
def test_the_player_gives_the_range_and_the_cover(says, total):
    assert rolls(at_table([anna(gear=BOW), boris()]).do(SHOOT, dice=[1], **says)) == [
        ("Anna", total)
    ]


def test_cover_counts_against_arcing_fire_as_it_does_on_a_map():
    game = at_table([anna(gear=BOW), boris()]).do(f"{SHOOT} arcing", dice=[1], cover="yes")
    assert rolls(game) == [("Anna", 6)]


def test_a_weapon_is_offered_only_the_bands_that_it_has():
    game = at_table([anna(gear=["spear"]), boris()]).do(SHOOT, dice=[1])
    assert list(dict(game.question("range").choices)) == ["1"]


def test_darkness_counts_against_every_attack():
    assert rolls(at_table([anna(), boris()], darkness=-3).do(ATTACK, dice=[1])) == [("Anna", 8)]


def test_a_pike_has_room():
    assert rolls(at_table([anna(gear=["pike"]), boris()]).do(ATTACK, dice=[1])) == [("Anna", 11)]


def test_a_keen_fighter_is_asked_whether_the_invisible_monster_is_within_three_inches():
    def game():
        made = at_table([anna(level=8), boris(**monster("1"))])
        return made.correct("Boris", invisible="yes")

    near = game().do(ATTACK, dice=[1])
    assert (rolls(near), near.question("within").text.args["inches"]) == ([("Anna", 16)], 3)
    assert rolls(game().do(ATTACK, dice=[1], within="no")) == [("Anna", 12)]


def test_a_strangers_figures_are_asked_once_and_when_a_rule_needs_them():
    game = at_table([anna()], strangers=2)
    game.do("Anna: attack Orc 1", dice=[14, 2], armor_class=5, hit_points=9)
    assert game.asked == ["position", "armor_class", "hit_points", "ready"]
    assert (rolls(game), game["Orc 1"]["hit_points"]) == ([("Anna", 20)], 7)
    assert game.unit("Orc 1").sheet.hit_points == 9
    game.do("end", "Orc 1: attack Anna", dice=[1], hit_dice=4)
    assert (game.asked, rolls(game)) == (["position", "hit_dice", "ready"], [("Orc 1", 15)])
    game.do("end", "Anna: attack Orc 1", dice=[*SIDE_1_FIRST, 1])
    assert (game.asked, rolls(game)) == (["position", "ready"], [("Anna", 7)])


def test_the_next_stranger_is_likely_to_be_like_the_last():
    game = at_table([anna(), reserve(1)], strangers=2)
    game.do("Anna: attack Orc 1", dice=[1], armor_class=2, hit_points=9)
    assert rolls(game.do("Yuri: attack Orc 2", dice=[1])) == [("Yuri", 4)]
    assert game["Orc 2"]["hit_points"] == 9


def test_a_fallen_strangers_hit_dice_are_asked_for_the_experience():
    game = at_table([anna()], strangers=1).do("Anna: attack Orc 1", dice=[20, 6], hit_dice=3)
    assert game.campaign.fighter(game.unit("Anna").id).xp + owed(game, "Anna") == 300


def owed(game, name):
    fighter, after = game.unit(name).fighter, game.campaign.warband(1).aftermath
    awards = game.rules.careers.awards(fighter, after.fate_of(fighter.id), after)
    return sum(award.value for award in awards)


def test_a_stranger_grapples_with_the_hit_dice_that_he_is_given():
    game = at_table([anna(gear=[])], strangers=1)
    game.do("Anna: grapple Orc 1", dice=[1, 6, 3, 3], hit_dice=2)
    assert game["Orc 1"]["conditions"] == ["held"]


def test_hit_points_that_the_referee_has_set_are_not_asked_again():
    game = at_table([anna()], strangers=1).correct("Orc 1", hit_points=5)
    assert game.do("Anna: attack Orc 1", dice=[20, 2])["Orc 1"]["hit_points"] == 3


def test_a_stranger_may_have_any_missile_that_is_not_a_melee_weapon():
    game = at_table([anna()], strangers=1).do("end")
    shots = {deed.split()[1] for deed in game.offers("Orc 1") if deed.startswith("shoot")}
    assert shots == {
        "javelin",
        "sling",
        "short_bow",
        "long_bow",
        "light_crossbow",
        "heavy_crossbow",
    }


def test_he_says_how_far_he_moves_up_to_what_is_left():
    game = at_table([anna(), boris()]).do("Anna: move", how_far=5)
    asked = game.question("how_far")
    assert (game.asked, asked.low, asked.high, asked.default) == (["how_far"], 1, 12, "12")
    assert game.do("Anna: move", how_far=7).question("how_far").high == 7
    assert game.refusal("Anna: move") == "move_left"


def test_each_fighter_has_a_likely_distance_of_his_own():
    game = at_table([anna(), reserve(1), boris()]).do("Anna: move", how_far=5)
    assert game.do("Yuri: move").question("how_far").default == "12"


def engaged():
    """Anna opens the second round in melee with Boris."""
    return at_table([anna(), boris()]).do(ATTACK, *NEXT_ROUND, dice=[1, *SIDE_1_FIRST])


@pytest.mark.parametrize(
    ("order", "cells", "left", "blows"),
    [
        ("move", 6, "Boris", []),
        ("move", 7, "Boris", [("Boris", 13)]),
        ("move flee", 6, "Boris", [("Boris", 13)]),
        ("move", 7, "", []),
    ],
)
def test_he_names_those_whose_melee_he_leaves(order, cells, left, blows):
    game = engaged().do(f"Anna: {order}", dice=[1] * len(blows), how_far=cells, leaves=left)
    assert rolls(game) == blows


def test_one_who_was_struck_this_round_is_in_melee():
    game = at_table([anna(), boris()]).do(ATTACK, "end", "Boris: move", dice=[1])
    assert "leaves" in game.asked


def test_a_round_without_blows_ends_the_melee():
    game = engaged().do(*NEXT_ROUND, "Anna: move", dice=SIDE_1_FIRST)
    assert game.asked == ["how_far"]


@pytest.mark.parametrize(("says", "blows"), [({}, [("Anna", 11)]), ({"follows": ""}, [])])
def test_a_retreating_man_strikes_one_who_is_said_to_follow(says, blows):
    game = engaged().do("Anna: move", "end", how_far=3, leaves="Boris")
    assert rolls(game.do("Boris: move", dice=[1] * len(blows), **says)) == blows


def test_the_player_calls_a_reaction_shot_in_the_enemys_turn():
    game = at_table([anna(), boris(gear=[*BOW, "sword"])]).do("Anna: move", how_far=3)
    assert game.refusal("Boris: punch Anna") == "not_your_turn"
    assert rolls(game.do("Boris: shoot Anna", dice=[1])) == [("Boris", 13)]
    assert game.refusal("Boris: shoot Anna") == "not_your_turn"
    assert rolls(game.do(ATTACK, dice=[1])) == [("Anna", 11)]


def test_in_his_own_turn_a_shooter_needs_his_go():
    game = at_table([anna(gear=BOW), reserve(1), boris()]).do("Anna: use", "Yuri: use")
    assert game.refusal(SHOOT) == "go_over"


def test_an_archer_picks_any_enemy_for_his_second_shot():
    game = at_table([anna(gear=BOW), boris(), reserve()]).do(SHOOT, dice=[1])
    game.do(*NEXT_ROUND, dice=[20, 2, *SIDE_1_FIRST], second_shot="Gleb")
    assert (game["Boris"]["hit_points"], game["Gleb"]["hit_points"]) == (6, 4)


def test_a_charge_meets_the_throw_and_the_longer_weapon_first():
    game = at_table([anna(), boris(gear=["flail", "javelin"])])
    game.do("Anna: charge Boris", dice=[1, 1, 1])
    assert rolls(game) == [("Boris", 13), ("Boris", 11), ("Anna", 13)]


def test_a_winning_charger_is_told_how_far_to_run_on():
    game = at_table([anna(), boris(), reserve()]).do("Anna: charge Boris", dice=[20, 6])
    told = {topic(event.say): event.say.args for event in game.events}
    assert told["follows_through"]["cells"] == 6


@pytest.mark.parametrize(
    ("says", "dice", "left"),
    [({}, [1, 2], 4), ({"leap": 19}, [1, 2], 4), ({"leap": 20}, [1, 2, 3], 1)],
)
def test_a_leaper_says_from_what_height(says, dice, left):
    game = at_table([anna(), boris()]).do("Anna: leap Boris", dice=dice, **says)
    assert (game["Anna"]["hit_points"], game.question("leap").low, game.question("leap").high) == (
        left,
        10,
        60,
    )


def test_what_needs_a_map_is_not_a_deed():
    game = at_table([anna(), boris()])
    assert "leap" in game.offers("Anna")
    assert not {"face", "jump", "take"} & set(game.offers("Anna"))
    assert game.refusal("Anna: face north") == "such_deed"


def test_a_leaper_is_higher_whatever_the_footing():
    assert rolls(at_table([anna(), boris()]).do("Anna: leap Boris", dice=[1, 1])) == [("Anna", 13)]


def test_a_stranger_is_armed_though_nobody_knows_with_what():
    game = at_table([anna(gear=[])], strangers=1).do("Anna: grapple Orc 1", dice=[1, 1, 6])
    assert rolls(game) == [("Orc 1", 15)]


def test_a_grapple_is_melee():
    game = at_table([anna(gear=[]), boris(gear=[])]).do("Anna: grapple Boris", "end", dice=[1, 6])
    assert "leaves" in game.do("Boris: move").asked


def test_a_strangers_hit_points_are_still_asked_after_another_correction():
    game = at_table([anna()], strangers=1).correct("Orc 1", fatigued="yes")
    assert "hit_points" in game.do("Anna: attack Orc 1", dice=[1]).asked
