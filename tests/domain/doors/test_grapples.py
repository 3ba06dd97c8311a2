"""D7: grappling."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    chances,
    fighter,
    horse,
    play,
    refusal,
    reserve,
    rolls,
    why,
)

GRAPPLE = "Anna: grapple Boris"


@pytest.mark.parametrize("gear", [["sword"], ["shield"]])
def test_it_needs_two_free_hands(gear):
    assert refusal([anna(gear=gear), boris()], GRAPPLE) == "free_hands"


@pytest.mark.parametrize(("dice", "conditions"), [([2, 3, 3], ["held"]), ([2, 2, 3], [])])
def test_the_grappler_needs_the_higher_sum_with_pluses(dice, conditions):
    assert (
        play([anna(gear=[], level=2), boris(gear=[])], GRAPPLE, dice=dice)["Boris"]["conditions"]
        == conditions
    )


def test_an_armed_target_strikes_first_at_plus_4():
    played = play([anna(gear=[]), boris()], GRAPPLE, dice=[6, 6])
    assert (rolls(played), played["Anna"]["status"]) == ([("Boris", 20)], "dead")


@pytest.mark.parametrize(("again", "conditions"), [([4, 3], ["held"]), ([3, 3], [])])
def test_it_is_rolled_again_every_round(again, conditions):
    played = play(
        [anna(gear=[]), boris(gear=[])], GRAPPLE, *NEXT_ROUND, dice=[6, 1, *SIDE_1_FIRST, *again]
    )
    assert played["Boris"]["conditions"] == conditions


@pytest.mark.parametrize(("again", "conditions"), [([3, 3, 3], []), ([3, 4, 3], ["held"])])
def test_once_free_he_has_plus_1_per_grapplers_hit_die(again, conditions):
    fighters, dice = [anna(gear=[], level=2), boris(gear=[])], [1, 1, 6, *SIDE_1_FIRST, *again]
    assert (
        play(fighters, GRAPPLE, *NEXT_ROUND, GRAPPLE, dice=dice)["Boris"]["conditions"]
        == conditions
    )


@pytest.mark.parametrize(("option", "most"), [(4, 4), (6, 6), ("any", 8)])
def test_how_many_may_seize_him(option, most):
    cells = ["B2", "B3", "B4", "C2", "C4", "D2", "D3", "D4"]
    ring = [fighter(f"Man{n}", cell, gear=[]) for n, cell in enumerate(cells)]
    orders = [f"{one['name']}: grapple Boris" for one in ring]
    dice = [face for count in range(1, most + 1) for face in [6] * count + [1]]
    played = play(
        [*ring, boris("C3", gear=[])],
        *orders,
        dice=dice,
        options={"grapplers": option},
        refused=(most + 1) % 9,
    )
    assert sum(played[one["name"]]["conditions"] == ["holding"] for one in ring) == most
    assert why(played) == (None if option == "any" else "too_many_grapplers")


def wrestlers(*others, **keys):
    return Game([anna(gear=[]), boris(gear=[]), *others], **keys)


def test_neither_the_held_nor_the_holder_does_anything_else():
    game = wrestlers().do(GRAPPLE, "end", dice=[6, 1])
    assert game.refusal("Boris: punch Anna") == "held"
    game.do("end", dice=[*SIDE_1_FIRST, 6, 1])
    assert game.refusal("Anna: punch Boris") == "after_attack"
    assert game.do("Anna: let_go")["Boris"]["conditions"] == []
    assert game.refusal("Anna: let_go") == "not_holding"


def test_a_holder_who_has_not_rolled_yet_neither_moves_nor_strikes():
    game = wrestlers()
    game.correct("Anna", holding=str(game.unit("Boris").id))
    assert (game.refusal("Anna: move B3"), game.refusal("Anna: punch Boris")) == (
        "holding",
        "acted",
    )
    assert "let_go" in game.offers("Anna")


def test_he_who_lets_go_as_his_go_begins_keeps_his_attack():
    game = wrestlers().do(GRAPPLE, *NEXT_ROUND, dice=[6, 1, *SIDE_1_FIRST], keep_hold="no")
    assert game["Boris"]["conditions"] == []
    assert rolls(game.do("Anna: punch Boris", dice=[1])) == [("Anna", 11)]


def test_the_hold_is_rolled_when_the_grapplers_side_acts():
    game = Game([anna(gear=[]), reserve(), boris(gear=[])]).do(
        GRAPPLE, *NEXT_ROUND, dice=[6, 1, 1, 6]
    )
    game.do("Gleb: hold", "end", "end")
    assert game.do("end", dice=[1, 6])["Boris"]["conditions"] == []
    game = wrestlers().do(GRAPPLE, *NEXT_ROUND, dice=[6, 1, 1, 6])
    assert game.do("end", dice=[1, 6])["Boris"]["conditions"] == []


def test_the_bonus_for_breaking_free_is_for_one_roll():
    game = wrestlers().do(GRAPPLE, *NEXT_ROUND, dice=[1, 6, *SIDE_1_FIRST])
    assert chances(game.preview("Anna", "grapple", "Boris").odds) == {
        "free": 26 / 36,
        "held": 10 / 36,
    }
    game.do(GRAPPLE, *NEXT_ROUND, dice=[6, 1, *SIDE_1_FIRST, 4, 3])
    assert game["Boris"]["conditions"] == ["held"]


def test_comrades_beside_him_with_free_hands_may_join_in():
    comrades = [
        fighter("Ivo", "C3", gear=[]),
        fighter("Armed", "B1"),
        fighter("Busy", "C1", gear=[]),
        fighter("Dazed", "D1", gear=[], conditions=["stunned"]),
        reserve(1, gear=[]),
    ]
    game = wrestlers(*comrades).do("Busy: rummage")
    game.do(GRAPPLE, dice=[2, 2, 4], join_grapple="Ivo")
    assert list(dict(game.question("join_grapple").choices)) == [str(game.unit("Ivo").id)]
    assert (game["Ivo"]["conditions"], game["Ivo"]["facing"]) == (["holding"], "north")
    assert game.refusal("Ivo: punch Boris") == "after_attack"


def test_no_more_join_in_than_there_is_room_for():
    ring = [fighter(f"Man{cell}", cell, gear=[]) for cell in ("B1", "C1", "D1", "D2", "D3")]
    game = wrestlers(*ring).do(GRAPPLE, dice=[6, 6, 6, 1], join_grapple="ManB1,ManC1")
    assert game.question("join_grapple").high == 3
    assert game.do("ManD1: grapple Boris", dice=[6, 6, 6, 6, 1]).asked == []


def test_nobody_grapples_a_rider_or_from_the_saddle():
    assert refusal([anna(gear=[]), boris(rides=True), horse(2)], GRAPPLE) == "target_mounted"
    assert refusal([anna(gear=[], rides=True), horse(), boris()], GRAPPLE) == "free_hands"


def test_being_held_ends_his_parry_and_his_own_hold():
    assert play([anna(gear=[]), boris(conditions=["parrying"])], GRAPPLE, dice=[1, 6, 1])["Boris"][
        "conditions"
    ] == ["held"]
    game = wrestlers(fighter("Gleb", "B3", 2, gear=[]))
    game.do(GRAPPLE, "end", "Gleb: grapple Anna", dice=[6, 1, 6, 1])
    assert (game["Anna"]["conditions"], game["Boris"]["conditions"]) == (["held"], [])


def test_the_first_strike_is_free_and_needs_no_attack_in_hand():
    game = Game([anna(gear=[]), boris()]).do(
        GRAPPLE, "end", "Boris: attack Anna", dice=[1, 1, 6, 2]
    )
    assert rolls(game) == [("Boris", 15), ("Boris", 12)]
    game = Game([anna(), boris(gear=[])]).do(
        "Anna: attack Boris", "end", "Boris: grapple Anna", dice=[1, 1, 1, 6]
    )
    assert rolls(game) == [("Anna", 11), ("Anna", 15)]


def test_he_who_kills_a_grappler_does_not_step_away_from_the_rest():
    game = Game([anna(gear=[]), fighter("Ivo", "C3", gear=[]), boris()])
    game.do(GRAPPLE, dice=[20, 6, 6, 1], join_grapple="Ivo", step="yes")
    assert (game["Boris"]["at"], game["Boris"]["conditions"]) == ("C2", ["held"])


@pytest.mark.parametrize(("blow", "dice"), [("attack", [20, 6]), ("punch", [20, 1, 1])])
def test_a_holder_who_is_killed_or_stunned_lets_go(blow, dice):
    game = wrestlers(reserve(1), fighter("Gleb", "B3", 2))
    game.do(GRAPPLE, "end", f"Gleb: {blow} Anna", dice=[6, 1, *dice])
    assert game["Boris"]["conditions"] == []


def test_a_held_man_strikes_nobody_who_runs_past():
    game = Game([anna(gear=[]), fighter("Ivo", "C3"), boris()]).do(GRAPPLE, dice=[1, 6, 1])
    assert rolls(game.do("Ivo: move C12")) == []
