"""T4, T7, T13: ranged weapons."""

import pytest

from tests.support.rolls import damage, goals, totals
from tests.support.scenes import anna, boris, fighter, play, reserves

SHOOT, RELOAD, ROUND = "Anna: shoot Boris", "Anna: reload", ("end", "end")


def field(weapon, at="F2", target=None, **keys):
    shooter = anna(gear=[weapon], skills={"shooting": "d8", "throwing": "d8"}, **keys)
    return [shooter, fighter("Vera", "A5"), *reserves(), boris(at, **target or {})]


@pytest.mark.parametrize(("at", "total"), [("E2", 3), ("F2", 1), ("H1", -1), ("N2", -1)])
def test_range_bands(at, total):
    assert totals(play(field("javelin", at), SHOOT, dice=[3, 2])) == [total]


def test_beyond_long_range():
    stopped = play(field("javelin", "O2"), SHOOT, refused=1)
    assert stopped.refusal.id == "town.no.out_of_range"


def test_only_a_pistol_fires_in_melee_and_against_parry():
    stopped = play(field("bow", "C2"), SHOOT, refused=1)
    assert stopped.refusal.id == "town.no.engaged"
    stopped = play(field("pistol", "C2"), "Anna: shoot Gleb", refused=1)
    assert stopped.refusal.id == "town.no.engaged"
    assert goals(play(field("pistol", "C2"), SHOOT, dice=[4, 2])) == [5]


def test_a_downed_enemy_does_not_stop_a_bow():
    fighters = field("bow", "C2", {"status": "stabilized", "wounds": 1})
    assert goals(play(fighters, "Anna: shoot Gleb", dice=[2, 2])) == [4]


@pytest.mark.parametrize(
    ("weapon", "armour", "expected"),
    [
        ("bow", ["chain"], (2, 7)),
        ("bow", ["shield"], (2, 7)),
        ("crossbow", ["leather"], (2, 5)),
        ("crossbow", ["plate"], (2, 6)),
        ("pistol", [], (3, 5)),
    ],
)
def test_damage_armour_and_piercing(weapon, armour, expected):
    fighters = field(weapon, target={"gear": armour})
    assert damage(play(fighters, SHOOT, dice=[4, 2, 1, 1])) == [expected]


def test_each_lacking_step_of_strength_costs_one():
    fighters = field("long_bow", attributes={"strength": "d4"})
    assert totals(play(fighters, SHOOT, dice=[5, 2])) == [3]


@pytest.mark.parametrize(
    ("weapon", "dice", "actions"),
    [("crossbow", [2, 2], 1), ("musket", [2, 2], 2), ("bow", [1, 1], 1), ("crossbow", [1, 1], 2)],
)
def test_reloading_and_putting_a_weapon_right(weapon, dice, actions):
    early = [SHOOT, *ROUND, *[RELOAD, *ROUND] * (actions - 1)]
    stopped = play(field(weapon), *early, SHOOT, dice=dice, refused=len(early) + 1)
    assert stopped.refusal.id == "town.no.unready"
    played = play(field(weapon), *early, RELOAD, *ROUND, SHOOT, dice=[*dice, 3, 2])
    assert totals(played)[-1] == 3


@pytest.mark.parametrize(("at", "total"), [("E2", 3), ("F2", 1)])
def test_the_prone_have_cover_from_over_three_steps(at, total):
    assert totals(play(field("bow", at, {"posture": "prone"}), SHOOT, dice=[3, 2])) == [total]


def test_one_eye():
    assert totals(play(field("bow", hindrances=["one_eye"]), SHOOT, dice=[5, 2])) == [3]
