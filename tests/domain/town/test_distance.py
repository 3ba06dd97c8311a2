"""T3: steps, posture and buildings."""

import pytest

from tests.support.rolls import goals
from tests.support.scenes import anna, boris, fighter, play

FAR = boris("Z20")


@pytest.mark.parametrize(
    ("distance", "within", "beyond"),
    [("diagonal", "G1", "H1"), ("diagonal", "F3", "G2"), ("literal", "E1", "F1")],
)
def test_how_far_a_pace_of_six_goes(distance, within, beyond):
    fighters, options = [anna("A1"), FAR], {"distance": distance}
    assert play(fighters, f"Anna: move {within}", options=options)["Anna"]["at"] == within
    stopped = play(fighters, f"Anna: move {beyond}", options=options, refused=1)
    assert stopped.refusal.id == "town.no.too_far"


def test_half_steps_are_rounded_once_for_the_turn():
    orders = [f"Anna: move {cell}" for cell in ("B2", "C3", "D4", "E5")]
    assert play([anna("A1"), FAR], *orders)["Anna"]["at"] == "E5"


@pytest.mark.parametrize(
    ("posture", "first", "within", "beyond"),
    [
        ("sitting", "stand; ", "F1", "G1"),
        ("sitting", "", "D1", "E1"),
        ("prone", "", "D1", "E1"),
        ("prone", "sit; ", "C1", "D1"),
    ],
)
def test_posture_costs_steps(posture, first, within, beyond):
    fighters = [anna("A1", posture=posture), FAR]
    assert play(fighters, f"Anna: {first}move {within}")["Anna"]["at"] == within
    stopped = play(fighters, f"Anna: {first}move {beyond}", refused=1)
    assert stopped.refusal.id == "town.no.too_far"


def test_dropping_is_free():
    assert play([anna("A1"), FAR], "Anna: move G1; drop")["Anna"]["posture"] == "prone"


@pytest.mark.parametrize(
    ("keys", "refused"),
    [({"side": 1}, 0), ({"side": 2}, 1), ({"side": 2, "status": "dying", "wounds": 1}, 0)],
)
def test_only_a_standing_enemy_blocks_a_lane(keys, refused):
    fighters = [anna("A1"), fighter("Vera", "B1", **keys), boris("H1")]
    played = play(fighters, "Anna: move C1", map=["........"], refused=refused)
    assert (played.refusal and played.refusal.id) == ("town.no.too_far" if refused else None)


def test_a_move_ends_in_a_free_cell():
    stopped = play([anna("A1"), fighter("Vera", "B1"), FAR], "Anna: move B1", refused=1)
    assert stopped.refusal.id == "town.no.cell_taken"


@pytest.mark.parametrize(
    ("deed", "why"),
    [("move B1", "cell_taken"), ("move B2", "too_far"), ("climb B1", "nothing_to_climb")],
)
def test_buildings_are_not_entered_climbed_or_squeezed_between(deed, why):
    stopped = play([anna("A1"), boris("E2")], f"Anna: {deed}", map=[".#...", "#...."], refused=1)
    assert stopped.refusal.id == f"town.no.{why}"


def test_a_building_blocks_sight():
    archer = anna("A1", gear=["bow"])
    stopped = play([archer, boris("E1")], "Anna: shoot Boris", map=["..#.."], refused=1)
    assert stopped.refusal.id == "town.no.out_of_sight"


def test_a_diagonal_neighbour_is_adjacent_under_either_option():
    played = play(
        [anna(), boris("C3")], "Anna: attack Boris", dice=[2, 2], options={"distance": "literal"}
    )
    assert goals(played) == [5]
