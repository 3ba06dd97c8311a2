"""D5: shots at passers-by, second shots, and throws at a charger."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    fighter,
    ground,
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


@pytest.mark.parametrize(("order", "at"), [("Anna: move N2", "G2"), ("Anna: move E2", "E2")])
def test_the_shot_comes_where_the_mover_is_nearest_and_a_kill_stops_him_there(order, at):
    fighters = [anna(), reserve(1), boris("G4", gear=BOW)]
    played = play(fighters, order, answers=REACTS, dice=[20, 6])
    assert (played["Anna"]["status"], played["Anna"]["at"]) == ("dead", at)


def test_every_waiting_shooter_has_his_shot():
    fighters = [anna(), boris("P2", gear=BOW), fighter("Gleb", "P6", 2, gear=BOW)]
    assert rolls(Game(fighters).do(APPROACH, dice=[1, 2])) == [("Boris", 13), ("Gleb", 14)]


@pytest.mark.parametrize(
    "his",
    [
        {"gear": BOW, "conditions": ["stunned"]},
        {"gear": ["heavy_crossbow"], "conditions": ["prone"]},
    ],
)
def test_not_one_who_could_not_shoot_in_his_own_go(his):
    assert not play([anna(), boris("P2", **his)], APPROACH).asked


def test_a_melee_weapon_is_likely_to_be_kept_in_hand():
    assert (
        Game([anna(), boris("P2", gear=["spear", "mace"])])
        .do(APPROACH)
        .question("reaction")
        .default
        == "no"
    )
    game = Game([anna(), boris("H2", gear=["hand_axe"])]).do("Anna: charge Boris", dice=[1])
    assert game.question("throw").default == "no"


def test_he_throws_his_spare_weapon_at_a_charger_before_the_one_in_hand():
    game = Game([anna(gear=["pike"]), boris("H2", gear=["spear", "javelin"])])
    assert game.do("Anna: charge Boris", dice=[1, 1])["Boris"]["gear"] == ["spear"]


def test_a_stunned_man_throws_nothing():
    his = boris("H2", gear=["sword", "javelin"], conditions=["stunned"])
    assert not play([anna(), his], "Anna: charge Boris", dice=[1]).asked


def test_no_second_shot_without_a_first_or_a_target():
    assert not play([anna(gear=BOW), boris("P2")], *NEXT_ROUND, dice=SIDE_1_FIRST).asked
    orders = ("Anna: shoot Boris", "end", "Boris: move T2", "end")
    assert not play(
        [anna(gear=BOW), boris("P2")], *orders, dice=[1, *SIDE_1_FIRST], map=ground(R2="#")
    ).asked


@pytest.mark.parametrize(("says", "left"), [({}, (6, 1)), ({"second_shot": "Boris"}, (5, 2))])
def test_the_second_shot_is_at_whom_he_likes_and_likely_at_the_easiest_kill(says, left):
    game = Game([anna(gear=BOW), boris("P2"), fighter("Gleb", "B9", 2, hit_points=2)])
    game.do("Anna: shoot Boris", *NEXT_ROUND, dice=[1, 20, 1, *SIDE_1_FIRST], **says)
    assert (game["Boris"]["hit_points"], game["Gleb"]["hit_points"]) == left


def test_he_may_keep_his_second_arrow():
    game = Game([anna(gear=BOW), boris("P2")]).do("Anna: shoot Boris", dice=[1])
    assert rolls(game.do(*NEXT_ROUND, dice=SIDE_1_FIRST, second_shot="no")) == []


def test_the_winners_of_the_initiative_shoot_again_first_and_may_end_the_battle():
    game = Game([anna(gear=BOW), boris("P2", gear=BOW)])
    game.do("Anna: shoot Boris", "end", "Boris: shoot Anna", "end", dice=[1, 1, 20, 6])
    assert (game.battle.winner, game.battle.round) == (1, 1)


def test_an_enemy_beside_him_as_the_round_begins_costs_him_the_second_shot():
    game = Game([anna(gear=BOW), boris(), fighter("Gleb", "B9", 2)]).do(
        *NEXT_ROUND, dice=SIDE_1_FIRST
    )
    assert not game.do("Anna: shoot Gleb", *NEXT_ROUND, dice=[1, *SIDE_1_FIRST]).asked


def test_he_may_shoot_at_one_who_passes_no_nearer_than_he_began():
    assert play([anna("F2"), boris("G9", gear=BOW)], "Anna: move H2").asked == REACTS


def test_a_thrower_has_one_shot_in_a_round_at_those_who_approach():
    fighters = [anna(), fighter("Ivo", "B4"), boris("P2", gear=["javelin", "javelin"])]
    assert Game(fighters).do(APPROACH, "Ivo: move H4", dice=[1]).asked == ["reaction"]
