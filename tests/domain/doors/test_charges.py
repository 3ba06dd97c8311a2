"""D6: charging and leaping."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from data.scenes.table import SceneTable
from domain.core.grid import Cell
from domain.state.battle import Deed
from tests.support.doors_scenes import (
    FIELD,
    NEXT_ROUND,
    SIDE_1_FIRST,
    anna,
    boris,
    fighter,
    ground,
    horse,
    modifier,
    play,
    refusal,
    reserve,
    rolls,
)

CHARGE, LEAP, GALLERY = "Anna: charge Boris", "Anna: leap Boris", ground(B2="^")


@pytest.mark.parametrize(
    ("hers", "cells"),
    [({"move": 12}, 15), ({"move": 9}, 12), ({"move": 6}, 6), ({"rides": True}, 30)],
)
def test_how_far_a_charge_goes(hers, cells):
    def run_of(cells):
        return [anna("A2", **hers), horse(), boris(str(Cell(cells + 1, 1)))]

    assert play(run_of(cells), CHARGE, map=FIELD, dice=[1]).unit("Anna").at == Cell(cells, 1)
    assert refusal(run_of(cells + 1), CHARGE, map=FIELD) == "beyond_charge"


def test_no_charge_at_move_3():
    assert refusal([anna(move=3), boris("F2")], CHARGE) == "too_slow"


def test_a_clear_run_of_at_least_an_inch():
    assert modifier([anna(), boris("F2")], CHARGE) == 2
    assert refusal([anna(), boris("E2")], CHARGE) == "too_close"
    assert refusal([anna(), boris("H2")], CHARGE, map=ground(E2="#")) == "clear_run"
    assert refusal([anna(), fighter("Ivo", "E2"), boris("H2")], CHARGE) == "clear_run"


def test_not_two_rounds_running():
    fighters = [anna(), boris("F2"), fighter("Gleb", "K9", 2)]
    orders, dice, again = (CHARGE, *NEXT_ROUND), [10, 6, *SIDE_1_FIRST], "Anna: charge Gleb"
    assert refusal(fighters, *orders, again, dice=dice) == "charged_lately"
    assert (
        play(fighters, *orders, *NEXT_ROUND, again, dice=[*dice, *SIDE_1_FIRST, 1])["Anna"]["at"]
        == "K8"
    )


@pytest.mark.parametrize(
    ("his", "order"),
    [
        ({"gear": ["flail"]}, ["Boris", "Anna"]),
        ({"gear": ["sword"]}, ["Anna"]),
        ({"gear": ["flail"], "facing": "north"}, ["Anna"]),
    ],
)
def test_a_longer_weapon_strikes_first_to_his_front(his, order):
    played = play([anna(), boris("H2", **his)], CHARGE, dice=[1] * len(order))
    assert [name for name, _ in rolls(played)] == order


def test_a_first_strike_is_his_attack_for_the_round():
    fighters = [anna(), boris("H2", gear=["flail"])]
    assert refusal(fighters, CHARGE, "end", "Boris: attack Anna", dice=[1, 1]) == "after_attack"


@pytest.mark.parametrize(
    ("option", "his", "hers"), [(True, "F2", "K2"), (True, "P2", "Q2"), (False, "F2", "E2")]
)
def test_the_winner_runs_on_by_what_is_left_and_half_his_move_at_most(option, his, hers):
    played = play(
        [anna(), boris(his), reserve()], CHARGE, dice=[10, 6], options={"follow_through": option}
    )
    assert played["Anna"]["at"] == hers


@pytest.mark.parametrize(("dice", "left"), [([10, 2, 3], (6, 1)), ([1, 4], (2, 6))])
def test_a_leap_of_ten_feet_hurts_the_target_or_the_leaper(dice, left):
    played = play([anna(), boris()], LEAP, map=GALLERY, dice=dice)
    assert (played["Anna"]["hit_points"], played["Boris"]["hit_points"]) == left


@pytest.mark.parametrize(
    ("conditions", "order"), [([], ["Boris", "Anna"]), (["invisible"], ["Anna"])]
)
def test_a_longer_weapon_meets_a_leaper_of_whom_he_knows(conditions, order):
    fighters = [anna(conditions=conditions), boris(gear=["flail"])]
    played = play(fighters, LEAP, map=GALLERY, dice=[1] * (len(order) + 1))
    assert [name for name, _ in rolls(played)] == order


@pytest.mark.parametrize(("dice", "left"), [([10, 1, 1, 1, 4], (2, 3)), ([1, 2, 3], (1, 6))])
def test_a_leap_of_twenty_feet(dice, left):
    played = play([anna(), boris()], map=GALLERY)
    pack = played.rules.pack
    tower = replace(pack, legend=pack.legend | {"^": replace(pack.legend["^"], height=20)})
    her, him = played.unit("Anna"), played.unit("Boris")
    table = SceneTable(0, dice, (), ())
    make_rules(tower, {}).combat.perform(played.battle, her, Deed("leap", units=(him.id,)), table)
    assert (her.hit_points, him.hit_points, table.used) == (*left, len(dice))


def test_no_leap_on_the_level():
    assert refusal([anna(), boris()], LEAP) == "leap"
