"""D7: grappling."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    anna,
    boris,
    fighter,
    play,
    refusal,
    rolls,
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
