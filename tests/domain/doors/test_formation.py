"""D4: frontage in a passage, and weapons that need room or a horse."""

import pytest

from tests.support.doors_scenes import (
    CORRIDOR,
    anna,
    boris,
    fighter,
    horse,
    modifier,
    play,
    refusal,
    why,
)


@pytest.mark.parametrize(
    ("rank", "hers", "fits"),
    [
        ("sword, sword", "sword", True),
        ("sword, sword", "sword shield", False),
        ("sword, sword", "battle_axe", False),
        ("morning_star", "morning_star", True),
        ("morning_star shield", "morning_star shield", True),
        ("halberd", "battle_axe shield", True),
        ("halberd", "morning_star", False),
        ("flail", "morning_star", False),
        ("two_handed_sword", "morning_star", False),
        ("flail", "sword shield", True),
    ],
)
def test_a_rank_holds_ten_feet_of_frontage(rank, hers, fits):
    posts = (("Ivo", "E2"), ("Yuri", "E4"))
    others = [
        fighter(*post, gear=gear.split())
        for post, gear in zip(posts, rank.split(","), strict=False)
    ]
    fighters = [anna("B3", gear=hers.split()), *others, boris("T3")]
    played = play(fighters, "Anna: move E3", map=CORRIDOR, refused=int(not fits))
    assert played["Anna"]["at"] == ("E3" if fits else "B3")
    assert why(played) == (None if fits else "rank_full")


def test_open_ground_has_no_ranks_and_allies_let_him_through():
    wall = [fighter("Ivo", "E2", gear=["flail"]), fighter("Yuri", "E4", gear=["shield"])]
    fighters = [anna("B3"), *wall, boris("T3")]
    assert play(fighters, "Anna: move E3")["Anna"]["at"] == "E3"
    assert play(fighters, "Anna: move G3", map=CORRIDOR)["Anna"]["at"] == "G3"


def test_less_than_a_mans_width_bars_the_way():
    def guarded(*gear):
        return [anna("B3"), boris("E2", gear=list(gear)), fighter("Gleb", "E4", 2)]

    assert refusal(guarded("shield"), "Anna: move H3", map=CORRIDOR) == "too_far"
    assert play(guarded("sword"), "Anna: move H3", map=CORRIDOR)["Anna"]["at"] == "H3"


@pytest.mark.parametrize("weapon", ["pike", "pole_arm"])
def test_too_long_for_a_dungeon(weapon):
    fighters = [anna(gear=[weapon]), boris()]
    assert refusal(fighters, "Anna: attack Boris", map=CORRIDOR) == "too_long"
    assert modifier(fighters, "Anna: attack Boris") == 0


def test_a_lance_is_for_riders():
    assert refusal([anna(gear=["lance"]), boris()], "Anna: attack Boris") == "riders_only"
    assert modifier([anna(gear=["lance"], rides=True), horse(), boris()], "Anna: attack Boris") == 2
