"""D7: fleeing and retreating."""

import pytest

from domain.core.table import quiet_table
from domain.orders.fighting import Retreat
from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    fighter,
    modifier,
    play,
    refusal,
    reserve,
    rolls,
)

RUN, BACK_OFF = "Anna: move B9", "Anna: move B8"


def test_the_enemy_strikes_a_runner_at_plus_2_past_the_shield():
    assert modifier([anna(gear=["shield"]), boris()], RUN) == 2


def test_that_is_his_attack_for_the_round():
    fighters = [anna(), fighter("Ivo", "D2"), boris()]
    assert refusal(fighters, RUN, "end", "Boris: attack Ivo", dice=[1]) == "after_attack"
    assert (
        len(rolls(play([anna(), boris()], "Anna: attack Boris", "end", "Boris: move C9", dice=[1])))
        == 1
    )


@pytest.mark.parametrize(
    ("flee", "retreat", "order", "blows"),
    [
        (True, True, RUN, 1),
        (True, True, BACK_OFF, 0),
        (True, True, f"{BACK_OFF} flee", 1),
        (True, False, BACK_OFF, 1),
        (False, True, RUN, 0),
        (False, False, BACK_OFF, 0),
    ],
)
def test_who_draws_a_blow(flee, retreat, order, blows):
    played = play(
        [anna(), boris()], order, dice=[1] * blows, options={"flee": flee, "retreat": retreat}
    )
    assert len(rolls(played)) == blows


def test_a_retreat_cannot_turn_into_a_run():
    assert refusal([anna(), boris()], BACK_OFF, "Anna: move B10") == "move_left"


@pytest.mark.parametrize(("retreat", "blows"), [(True, [("Anna", 11)]), (False, [])])
def test_he_may_strike_one_who_follows(retreat, blows):
    options = {"retreat": retreat, "flee": False}
    played = play(
        [anna(), boris()],
        BACK_OFF,
        "end",
        "Boris: move B7",
        answers=["Anna riposte"],
        dice=[1] * len(blows),
        options=options,
    )
    assert rolls(played) == blows


@pytest.mark.parametrize("order", ["Anna: parry; move B8", "Anna: move B8; parry"])
def test_he_may_parry_as_he_goes(order):
    assert play([anna(), boris()], order)["Anna"]["conditions"] == ["parrying"]


def test_a_whole_party_flees_and_loses():
    played = play([anna(), boris()])
    assert Retreat(1).resolve(played.campaign, played.rules, quiet_table()).battle.winner == 2


def test_moving_round_an_enemy_is_not_leaving_him():
    assert not play([anna(), boris()], "Anna: move C3 flee").asked


def test_what_he_has_already_moved_counts_against_a_retreat():
    assert rolls(play([anna(), boris()], "Anna: move B3; move B8")) == []
    assert modifier([anna(), boris()], "Anna: move B3; move B9") == 2
    assert play([anna(), boris()], "Anna: move B3; move B7; move B8")["Anna"]["at"] == "B8"


def test_a_runner_who_is_cut_down_falls_where_he_stood():
    fighters = [anna(), reserve(1), boris(), fighter("Gleb", "C1", 2)]
    assert play(fighters, RUN, dice=[20, 6])["Anna"]["at"] == "B2"


def test_an_unarmed_enemy_or_one_who_declines_strikes_no_runner():
    assert not play([anna(), boris(gear=[])], RUN).asked
    assert rolls(Game([anna(), boris()]).do(RUN, parting_blow="no")) == []


def test_he_strikes_only_the_enemy_that_he_left():
    fighters = [anna(), boris(), fighter("Gleb", "H8", 2)]
    assert not play(fighters, BACK_OFF, "end", "Gleb: move C8").asked


def test_a_retreat_is_forgotten_when_his_next_go_begins():
    orders = (BACK_OFF, *NEXT_ROUND, "end", "Boris: move B7")
    assert not play([anna(), boris()], *orders, dice=SIDE_1_FIRST).asked


def test_a_retreat_is_forgotten_when_he_goes_second_in_the_next_round():
    game = Game([anna(), boris()]).do(BACK_OFF, *NEXT_ROUND, "end", "end", dice=[1, 6, 1, 6])
    assert not game.do("Boris: move B7").asked
