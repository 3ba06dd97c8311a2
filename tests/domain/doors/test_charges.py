"""D6: charging and leaping."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from data.scenes.table import SceneTable
from domain.core.grid import Cell
from domain.state.battle import Deed
from tests.support.doors_scenes import (
    CORRIDOR,
    FIELD,
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    fighter,
    ground,
    horse,
    modifier,
    monster,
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


def test_what_he_has_moved_comes_off_the_charge():
    def run_to(cell):
        return [anna(), boris(cell)], "Anna: move F2; charge Boris"

    assert modifier(*run_to("R2")) == 2
    assert refusal(*run_to("S2")) == "beyond_charge"


def test_a_charge_needs_a_melee_weapon_and_room_to_use_it():
    assert refusal([anna(gear=["sling"]), boris("H2")], CHARGE) == "melee_weapon"
    assert refusal([anna(gear=["sling"]), boris()], LEAP, map=GALLERY) == "melee_weapon"
    assert refusal([anna("B3", gear=["pike"]), boris("H3")], CHARGE, map=CORRIDOR) == "too_long"


def test_nobody_charges_a_neighbour():
    assert refusal([anna(), boris()], CHARGE) == "too_close"


@pytest.mark.parametrize("cells", [{"E2": "="}, {"E2": "^"}, {"G2": "%"}, {"H2": "^"}])
def test_obstacles_and_heights_spoil_the_run(cells):
    assert refusal([anna(), boris("H2")], CHARGE, map=ground(**cells)) == "clear_run"


def test_the_blow_is_struck_from_where_the_run_ends():
    assert modifier([anna(), boris("H2")], CHARGE, map=ground(G2="/")) == 2 + 2
    assert modifier([anna(), boris("H2")], CHARGE, map=ground(B2="/")) == 2


def test_a_charge_does_not_pass_a_barred_rank_or_end_in_a_full_one():
    def posts(column, side):
        return [
            fighter("Ivo", f"{column}2", side, gear=["flail"]),
            fighter("Dana", f"{column}4", side),
        ]

    assert refusal([anna("B3"), boris("H3"), *posts("E", 2)], CHARGE, map=CORRIDOR) == "clear_run"
    assert refusal([anna("B3"), boris("H3"), *posts("G", 1)], CHARGE, map=CORRIDOR) == "rank_full"


def test_charging_out_of_melee_draws_a_blow():
    fighters = [anna(), reserve(1), fighter("Gleb", "B3", 2), boris("F2")]
    assert [name for name, _ in rolls(play(fighters, CHARGE, dice=[1, 1]))] == ["Gleb", "Anna"]
    assert play(fighters, CHARGE, dice=[20, 6])["Anna"]["at"] == "B2"


def test_a_charge_at_one_who_holds_his_go_lands_after_that_go():
    game = Game([anna(), boris("H2")]).do("Anna: hold", "end", "Boris: charge Anna")
    assert (game["Boris"]["at"], game.refusal("Boris: move C3")) == ("C2", "move_left")
    game.do("end", "Anna: attack Boris", "end", "Boris: attack Anna", dice=[1, 1])
    assert rolls(game) == [("Anna", 11), ("Boris", 13)]


def test_the_bonus_does_not_last_into_the_next_round():
    orders = (CHARGE, *NEXT_ROUND, "Anna: attack Boris")
    assert modifier([anna(), boris("H2")], *orders, before=[1, *SIDE_1_FIRST]) == 0


def test_a_longer_weapon_that_has_been_used_does_not_strike_first():
    game = Game([anna(gear=["flail"]), boris("H2")]).do("Anna: parry", "end")
    assert rolls(game.do("Boris: charge Anna", dice=[1])) == [("Boris", 13)]


@pytest.mark.parametrize(
    ("others", "cells", "at"),
    [([], {"I2": "#"}, "H2"), ([fighter("Ivo", "H2")], {}, "G2"), ([], {"G2": "="}, "F2")],
)
def test_the_winner_runs_on_only_as_far_as_the_way_is_clear(others, cells, at):
    played = play(
        [anna(), boris("F2"), reserve(), *others], CHARGE, dice=[10, 6], map=ground(**cells)
    )
    assert played["Anna"]["at"] == at


@pytest.mark.parametrize(
    ("hers", "his", "at"),
    [
        ("B2", "F6", "I9"),
        ("H14", "H10", "H5"),
        ("P2", "L2", "G2"),
        ("B2", "Q2", "Q2"),
        ("B2", "R2", "Q2"),
    ],
)
def test_the_winner_keeps_his_direction(hers, his, at):
    assert play([anna(hers), boris(his), reserve()], CHARGE, dice=[20, 6])["Anna"]["at"] == at


def test_the_winner_stops_short_of_a_full_rank():
    rank = [fighter("Ivo", "K2", gear=["flail"]), fighter("Yuri", "K4")]
    fighters = [anna("B3"), boris("F3"), fighter("Gleb", "T3", 2), *rank]
    assert play(fighters, CHARGE, dice=[10, 6], map=CORRIDOR)["Anna"]["at"] == "J3"


@pytest.mark.parametrize(
    ("order", "his", "dice", "keys"),
    [
        (CHARGE, "H2", [20, 6], {"options": {"follow_through": False}}),
        (LEAP, "C2", [20, 3, 3], {"map": GALLERY}),
        ("Anna: punch Boris", "C2", [10, 1], {}),
    ],
)
def test_any_kill_in_melee_lets_him_step_in(order, his, dice, keys):
    played = play(
        [anna(), boris(his, hit_points=1), reserve()],
        order,
        dice=dice,
        answers=["Anna step"],
        **keys,
    )
    assert played["Anna"]["at"] == his


def test_a_leaper_strikes_from_above_and_lands_beside_his_target():
    game = Game([anna(), boris()], map=ground(B2="^", B1="#", C1="#", B3="#"))
    game.do(LEAP, dice=[1, 1])
    assert (rolls(game), game["Anna"]["at"]) == ([("Anna", 13)], "C3")
    assert game.refusal("Anna: use") == "after_attack"
    assert refusal([anna(), boris("H2")], LEAP, map=GALLERY) == "leap"


def test_a_leap_adds_to_the_weapons_own_damage():
    fighters = [anna(**monster("1", damage="d6+2")), boris()]
    assert play(fighters, LEAP, map=GALLERY, dice=[20, 1, 1])["Boris"]["hit_points"] == 2


@pytest.mark.parametrize(("facing", "order"), [("north", ["Boris", "Anna"]), ("east", ["Anna"])])
def test_he_knows_of_a_leaper_on_his_flank_but_not_behind_him(facing, order):
    played = play(
        [anna(), boris(gear=["flail"], facing=facing)],
        LEAP,
        map=GALLERY,
        dice=[1] * (len(order) + 1),
    )
    assert [name for name, _ in rolls(played)] == order


def test_a_leaper_killed_in_the_air_strikes_no_blow():
    played = play([anna(), reserve(1), boris(gear=["flail"])], LEAP, map=GALLERY, dice=[20, 6])
    assert [name for name, _ in rolls(played)] == ["Boris"]


def test_a_charge_ends_his_movement_even_before_the_blow():
    game = Game([anna(), boris("F2")]).do("Anna: hold", "end", "Boris: charge Anna")
    assert game.refusal("Boris: move C3") == "move_left"


def test_a_pike_may_be_charged_out_of_a_passage_into_the_open():
    rows = ["#######......", *["." * 13] * 3, "#######......"]
    assert modifier([anna("B3", gear=["pike"]), boris("I3")], CHARGE, map=rows) == 2


def test_a_first_strike_is_lost_if_a_throw_leaves_him_an_equal_weapon():
    fighters = [anna(), boris("H2", gear=["spear", "sword"])]
    played = play(fighters, CHARGE, answers=["Boris throw"], dice=[1, 1])
    assert [name for name, _ in rolls(played)] == ["Boris", "Anna"]


def test_any_weapon_is_longer_than_claws():
    played = play(
        [anna(**monster("1", gear=[])), boris("H2", gear=["dagger"])], CHARGE, dice=[1, 1]
    )
    assert [name for name, _ in rolls(played)] == ["Boris", "Anna"]
