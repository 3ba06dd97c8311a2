"""T10: wild attacks, defence, aiming, called shots, two weapons, stray shots and darkness."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from data.scenes.table import SceneTable
from domain.orders.fighting import Go
from domain.state.battle import Deed
from tests.support.probes import BLOW, SHOT
from tests.support.rolls import damage, totals
from tests.support.trials import ally, foe, man, modifier, refusal, struck, trial

ARCHER = ally(gear=["bow"])


def parry_over_time(order, dice=()):
    """In her own turn, in the enemy's, and in her next."""
    scenes = [trial([ally(), foe()], order, *["end"] * n, dice=dice) for n in range(3)]
    return [played["Anna"]["parry"] for played in scenes]


@pytest.mark.parametrize(("style", "hit", "harm"), [("", 9, 6), ("wild", 11, 8), ("head", 5, 8)])
def test_wild_attacks_and_called_shots(style, hit, harm):
    played = trial([ally(), foe()], f"{BLOW} {style}", dice=[6, 3])
    assert (totals(played), damage(played)[0][0]) == ([hit], harm)


@pytest.mark.parametrize(
    ("deed", "dice", "parry"),
    [
        ("attack Boris wild", [], 3),
        ("defend", [], 7),
        ("move B3; defend", [], 7),
        ("full defence", [6, 1], 9),
        ("full defence", [2], 5),
    ],
)
def test_parry_until_his_next_turn(deed, dice, parry):
    assert parry_over_time(f"Anna: {deed}", dice) == [parry, parry, 5]


@pytest.mark.parametrize(
    ("deeds", "why"),
    [
        ("defend; shoot Boris", "takes_whole_turn"),
        ("move B3; full defence", "has_moved"),
        ("full defence; move B3", "has_moved"),
        ("move B3; aim", "has_moved"),
        ("aim; shoot Boris", "takes_whole_turn"),
    ],
)
def test_what_takes_the_whole_turn(deeds, why):
    assert refusal([ARCHER, foe("E2")], f"Anna: {deeds}") == why


@pytest.mark.parametrize("weapon", ["bow", "javelin"])
@pytest.mark.parametrize(("turns", "bonus"), [(1, 2), (2, 0)])
def test_aiming_counts_next_turn(weapon, turns, bonus):
    orders = "Anna: aim", *["end", "end"] * turns, SHOT
    assert modifier(trial([ally(gear=[weapon]), foe("E2")], *orders)) == bonus


def test_two_weapons():
    played = trial([ally(gear=["axe", "dagger"]), foe()], f"{BLOW}; attack Boris")
    assert totals(played) == [0, -2]


@pytest.mark.parametrize(
    ("keys", "bonus"),
    [({"gear": ["bow"]}, 2), ({"gear": []}, 0), ({"gear": [], "abilities": ["beast"]}, 0)],
)
def test_an_unarmed_defender(keys, bonus):
    assert modifier(trial([ally(), foe(**keys)], BLOW)) == bonus


@pytest.mark.parametrize(("dice", "hit"), [([2], []), ([1, 1], ["Olga"]), ([1, 2], ["Gleb"])])
def test_shooting_into_melee(dice, hit):
    fighters = [ARCHER, man("Olga", "F3"), foe("F2"), foe("G2", "Gleb"), foe("H2", "Dana")]
    assert struck(trial(fighters, SHOT, dice=dice)) == hit


@pytest.mark.parametrize("darkness", [0, -1, -2])
@pytest.mark.parametrize(("verb", "at"), [("attack", "C2"), ("shoot", "E2"), ("grapple", "C2")])
def test_darkness(verb, at, darkness):
    scene = trial([ARCHER, foe(at)])
    pack, mission = scene.rules.pack, scene.battle.mission
    dark = {mission: replace(pack.missions[mission], darkness=darkness)}
    rules, table = make_rules(replace(pack, missions=dark)), SceneTable(0, [3], (), ())
    deed = Deed(verb, units=(scene.unit("Boris").id,))
    Go(1, scene.unit("Anna").id, (deed,)).resolve(scene.campaign, rules, table)
    assert totals(table) == [3 + darkness]
