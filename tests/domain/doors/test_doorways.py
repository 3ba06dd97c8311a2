"""D11: doors."""

import pytest

from domain.combat.intents import Intent
from domain.core.grid import cell_named
from domain.opponent.strengths import STRENGTHS
from domain.orders.intents import Pursue
from tests.support.doors_scenes import Game, anna, boris, fighter, monster

HALL = ["#" * 24, *["." * 5 + "'" + "." * 18] * 2, "#" * 24]
DOOR = cell_named("F2")


def hall(hers="E2", his="G2", *others, **keys):
    return Game([anna(hers, **keys), boris(his), *others], map=HALL)


def sign(game):
    mark = game.combat.marks(game.battle).get(DOOR)
    return mark and mark.symbol


def test_a_shut_door_stops_steps_until_it_is_opened():
    game = hall(his="X2")
    assert sign(game) == "]"
    assert not {"F2", "F3", "G2"} & game.reach("Anna")
    game.do("Anna: open the door")
    assert sign(game) is None
    assert {"F2", "F3", "G2"} <= game.reach("Anna")


def test_a_shut_door_stops_shots_and_opening_it_leaves_the_attack():
    game = hall(his="K2", gear=["light_crossbow"])
    assert game.refusal("Anna: shoot Boris") == "out_of_sight"
    game.do("Anna: open", "Anna: shoot Boris", dice=[1])
    assert game.unit("Anna").attacked


def test_he_can_go_through_and_shut_it_behind_him():
    game = hall(his="X2").do("Anna: open F3; move F2")
    assert game.refusal("Anna: shut") == "in_doorway"
    game.do("Anna: move G2; close the door")
    assert sign(game) == "]"
    assert "E2" not in game.reach("Anna")


@pytest.mark.parametrize(
    ("order", "symbol", "needed"),
    [("spike the door", "[", 5), ("hold the door", ")", 4), ("держит дверь", ")", 4)],
)
@pytest.mark.parametrize("short", [0, 1])
def test_an_enemy_forces_it_in_place_of_his_attack(order, symbol, needed, short):
    game = hall().do(f"Anna: {order}", "end")
    assert sign(game) == symbol
    game.do("Boris: выбивает дверь", dice=[needed - short])
    assert sign(game) == (symbol if short else None)
    assert game.unit("Boris").acted
    assert game.refusal("Boris: open") == ("acted" if short else "is_open")


@pytest.mark.parametrize(("face", "symbol"), [(5, "["), (6, None)])
def test_spiked_and_held_it_needs_a_six(face, symbol):
    game = hall("E2", "G2", fighter("Vera", "E3")).do("Anna: spike", "Vera: hold door", "end")
    assert sign(game.do("Boris: open", dice=[face])) == symbol


def test_a_comrade_pulls_the_spike_with_no_roll():
    game = hall("E2", "X2", fighter("Vera", "E3")).do("Anna: spike", "Vera: open")
    assert (sign(game), game.unit("Vera").acted, game.battle.spikes) == (None, True, ())


def test_he_lets_go_of_the_door_when_he_moves():
    assert sign(hall().do("Anna: hold the door", "Anna: move E3")) == "]"


@pytest.mark.parametrize(
    ("at", "keys", "order", "why"),
    [
        ("B2", {}, "open", "door"),
        ("E2", {}, "open A2", "door"),
        ("E2", {}, "shut", "is_shut"),
        ("E2", {"gear": []}, "spike", "hammer"),
        ("E2", {"conditions": ["prone"]}, "open", "prone"),
    ],
)
def test_refusals(at, keys, order, why):
    assert hall(at, **keys).refusal(f"Anna: {order}") == why


def test_the_deeds_are_offered_only_at_a_door():
    deeds = {"open", "shut", "spike", "brace"}
    assert deeds <= set(hall().offers("Anna"))
    assert not deeds & set(hall("B2").offers("Anna"))


@pytest.mark.parametrize("strength", ["simple", "best"])
def test_the_computer_opens_a_door_and_walks_on(strength):
    game = hall("B2", "X2")
    player = STRENGTHS[strength](game.rules, 1)
    for _ in range(3):
        game.do(player.advise(game.battle).order)
    assert game.unit("Anna").at.x > DOOR.x


def test_the_computer_forces_a_spiked_door():
    game = hall().correct_battle(round=3).do("Anna: spike", "end")  # It is wary at first.
    game.do(STRENGTHS["best"](game.rules, 1).advise(game.battle).order, dice=[6])
    assert sign(game) is None


def test_an_order_of_intent_opens_only_a_door_in_its_way():
    game = hall("E2", "X2")
    assert game.refusal(Pursue(1, intent=Intent("stand_fast"))) == "stand_fast"
    assert sign(game.do(Pursue(1, intent=Intent("engage")))) is None
    assert game.unit("Anna").at.x > DOOR.x


def test_an_order_of_intent_does_not_charge_out_of_a_melee():
    ogre = boris("C2", **monster("4", hit_points=20))
    game = Game([anna(), ogre, fighter("Gleb", "B9", 2, hit_points=1)])
    [sketch] = Pursue(1, intent=Intent("engage")).sketch(game.battle, game.rules)
    assert [deed.verb for deed, _ in sketch.deeds] == ["attack"]
