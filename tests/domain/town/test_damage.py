"""T4: damage, Shaken, soaking and healing."""

import pytest

from tests.support.rolls import damage
from tests.support.scenes import anna, boris, play, reserves

HIT = [5, 2]


def strike(dice, target=None, attacker=None, **keys):
    fighters = [attacker or anna(), *reserves(), target or boris(tier="wild")]
    return play(fighters, "Anna: attack Boris", dice=dice, **keys)


@pytest.mark.parametrize(
    ("dice", "was_shaken", "shaken", "wounds"),
    [
        ([2, 2], False, False, 0),
        ([2, 2], True, True, 0),
        ([2, 3], False, True, 0),
        ([2, 3], True, True, 1),
        ([6, 1, 5], False, True, 1),
        ([6, 1, 5], True, True, 1),
        ([6, 2, 5], False, True, 2),
        ([6, 2, 5], True, True, 2),
    ],
)
def test_the_damage_table(dice, was_shaken, shaken, wounds):
    him = strike(HIT + dice, boris(tier="wild", shaken=was_shaken))["Boris"]
    assert (him["shaken"], him["wounds"]) == (shaken, wounds)


def test_two_raises_add_one_die():
    assert damage(strike([8, 7, 2, 1, 1, 1])) == [(3, 5)]


def test_the_weapon_die_is_capped_at_strength():
    weak = anna(gear=["long_sword"], attributes={"strength": "d4"})
    assert damage(strike([*HIT, 1, 4, 1], attacker=weak)) == [(6, 5)]


def test_the_shaken_move_but_do_not_act():
    stopped = play([anna(shaken=True), boris()], "Anna: move C1", "Anna: attack Boris", refused=2)
    assert stopped.refusal.id == "town.no.shaken"


@pytest.mark.parametrize(
    ("option", "dice", "why"),
    [
        ("raise_to_act", [6, 2, 2], None),
        ("raise_to_act", [6, 1], "town.no.dazed"),
        ("success_to_act", [4, 2], None),
        ("success_to_act", [3], "town.no.shaken"),
    ],
)
def test_acting_after_a_recovery_roll(option, dice, why):
    fighters = [anna(), *reserves(), boris(shaken=True)]
    orders = "end", "Boris: attack Anna"
    played = play(fighters, *orders, dice=dice, options={"shaken": option}, refused=2 if why else 0)
    assert (played.refusal and played.refusal.id) == why


@pytest.mark.parametrize(
    ("vigor", "wounds", "shaken"), [([3, 2], 2, True), ([4, 2], 1, True), ([6, 2, 2], 0, False)]
)
def test_a_success_and_each_raise_soak_a_wound(vigor, wounds, shaken):
    target = boris(tier="wild", shaken=True)
    played = strike([*HIT, 6, 2, 5, *vigor], target, answers=["Boris soak"])
    assert (played["Boris"]["wounds"], played["Boris"]["shaken"]) == (wounds, shaken)
    assert played.battle.bennies == (3, 2)


def test_old_wounds_count_against_a_soak():
    played = strike([*HIT, 5, 4, 4, 2], boris(tier="wild", wounds=1), answers=["Boris soak"])
    assert played["Boris"]["wounds"] == 2


@pytest.mark.parametrize("keys", [{"options": {"soak": False}}, {"bennies": [3, 0]}])
def test_no_soak_when_it_is_off_or_the_pool_is_empty(keys):
    played = strike([*HIT, 5, 4], answers=["Boris soak"], **keys)
    assert played["Boris"]["wounds"] == 1
    assert "Boris soak" not in played.asked
