"""D7: fatigue, parrying, giving up a shield, and stepping into a dead man's place."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    anna,
    boris,
    modifier,
    play,
    refusal,
    reserve,
)

ATTACK = "Anna: attack Boris"


def parrier(weapon, **keys):
    return boris(**{"gear": [weapon], "strength": 15, "conditions": ["parrying"]} | keys)


def test_fatigue():
    assert modifier([anna(conditions=["fatigued"]), boris()], ATTACK) == -2
    assert modifier([anna(), boris(conditions=["fatigued"])], ATTACK) == 2


def test_a_parry_replaces_his_attack_and_lasts_until_his_next_action():
    fighters, blow = [anna(strength=15), boris()], "Boris: attack Anna"
    assert refusal(fighters, "Anna: parry; attack Boris") == "acted"
    assert modifier(fighters, "Anna: parry", *NEXT_ROUND, blow, before=[1, 6]) == -1
    assert (
        modifier(
            fighters, "Anna: parry", *NEXT_ROUND, ATTACK, "end", blow, before=[*SIDE_1_FIRST, 1]
        )
        == 0
    )


@pytest.mark.parametrize(
    ("weapon", "face", "conditions", "asked"),
    [
        ("flail", 10, ["disarmed"], []),
        ("flail", 9, [], []),
        ("mace", 10, [], []),
        ("dagger", 10, [], ["Boris counter"]),
        ("dagger", 9, [], []),
    ],
)
def test_a_miss_that_is_due_to_the_parry(weapon, face, conditions, asked):
    played = play([anna(), parrier(weapon)], ATTACK, dice=[face])
    assert (played["Anna"]["conditions"], played.asked) == (conditions, asked)


def test_a_counterattack():
    played = play([anna(), parrier("dagger")], ATTACK, answers=["Boris counter"], dice=[10, 10, 2])
    assert played["Anna"]["hit_points"] == 4


@pytest.mark.parametrize(("drawn", "gear"), [("mace", ["mace"]), ("sword", ["sword", "mace"])])
def test_a_lost_weapon_comes_back_only_if_he_picks_it_up(drawn, gear):
    armed = play(
        [anna(gear=["sword", "mace"], conditions=["disarmed"]), boris()], f"Anna: draw {drawn}"
    )["Anna"]
    assert (armed["gear"], armed["conditions"]) == (gear, [])


@pytest.mark.parametrize(
    ("hers", "deed", "his"),
    [
        ("sword", "attack", {}),
        ("sword", "punch", {}),
        ("sling", "shoot", {"at": "H2"}),
        ("sword", "attack", {"facing": "east"}),
        ("sword", "attack", {"conditions": ["stunned"]}),
    ],
)
def test_a_shield_cancels_any_hit_before_damage_is_rolled(hers, deed, his):
    fighters = [anna(gear=[hers]), boris(gear=["shield"], **his)]
    saved = play(fighters, f"Anna: {deed} Boris", answers=["Boris shield"], dice=[20])["Boris"]
    assert (saved["hit_points"], saved["gear"]) == (6, [])


@pytest.mark.parametrize(
    ("answers", "damage", "at"), [(["Anna step"], 6, "C2"), ([], 6, "B2"), (["Anna step"], 5, "B2")]
)
def test_whoever_kills_may_step_in(answers, damage, at):
    assert (
        play([anna(), boris(), reserve()], ATTACK, answers=answers, dice=[10, damage])["Anna"]["at"]
        == at
    )


def test_so_may_one_who_kills_out_of_turn():
    fighters = [anna(), reserve(1), boris("H2", gear=["flail"])]
    assert (
        play(fighters, "Anna: charge Boris", answers=["Boris step"], dice=[10, 6])["Boris"]["at"]
        == "G2"
    )
