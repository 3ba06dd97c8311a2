"""D8: morale and heroes."""

import pytest

from data.scenes.table import SceneTable
from domain.doors import morale
from domain.doors.fight import Fight
from tests.support.doors_scenes import (
    anna,
    boris,
    fighter,
    horse,
    modifier,
    monster,
    on_mission,
    play,
    refusal,
    reserve,
)

KILL = [20, 6]
WIZARD = {"class": "magic_user", "level": 11}


def nerve(*dice, gleb=None, slain=None, beside=None):
    """What Gleb does once Boris is killed."""
    gleb = fighter("Gleb", "H9", 2, tests_morale=True, **gleb or {})
    fighters = [anna(), boris(**slain or {}), gleb, fighter("Dana", "Z20", 2, **beside or {})]
    unit = play(fighters, "Anna: attack Boris", dice=[*KILL, *dice]).unit("Gleb")
    return "flees" if unit.status == "fled" else "wavers" if unit.wavering else "holds"


@pytest.mark.parametrize(
    ("dice", "result"),
    [((2, 3), "flees"), ((3, 3), "wavers"), ((4, 4), "wavers"), ((4, 5), "holds")],
)
def test_2d6_at_the_first_loss(dice, result):
    assert nerve(*dice) == result


@pytest.mark.parametrize(
    ("keys", "bonus"),
    [
        ({"beside": {"level": 4}}, 1),
        ({"beside": {"level": 3}}, 0),
        ({"beside": WIZARD}, 1),
        ({"beside": WIZARD | {"level": 10}}, 0),
        ({"beside": {"class": "cleric", "level": 12}}, 0),
        ({"slain": {"level": 4}}, -2),
        ({"slain": WIZARD}, -2),
        ({"gleb": {"conditions": ["fatigued"]}}, -1),
    ],
)
def test_what_changes_the_roll(keys, bonus):
    assert (nerve(3, 2 - bonus, **keys), nerve(3, 3 - bonus, **keys)) == ("flees", "wavers")


def test_a_fighter_of_level_4_never_tests():
    assert nerve(gleb={"level": 4}) == "holds"


def test_again_at_half_losses_and_not_between():
    killers = [fighter(f"Killer{n}", f"B{n}") for n in (2, 5, 8)]
    foes = [fighter(f"Foe{n}", f"C{n}", 2, tests_morale=True) for n in (2, 5, 8, 11, 14, 17)]
    orders = [f"Killer{n}: attack Foe{n}" for n in (2, 5, 8)]
    played = play([*killers, *foes], *orders, dice=[*KILL, 6, 6, *KILL, *KILL, 1, 1])
    assert (played["Foe11"]["status"], played.summary["winner"]) == ("fled", 1)


def test_those_who_start_a_scene_lost_cause_no_test():
    fighters = [anna(), boris(tests_morale=True), reserve(status="dead")]
    assert "doors.morale" not in play(fighters, "Anna: attack Boris", dice=[1]).told


def test_one_who_wavers_will_not_charge():
    fighters = [anna(), boris(), fighter("Gleb", "B9", 2, tests_morale=True)]
    assert (
        refusal(fighters, "Anna: attack Boris", "end", "Gleb: charge Anna", dice=[*KILL, 3, 4])
        == "wavering"
    )


@pytest.mark.parametrize(
    ("hers", "hit_dice", "flees"),
    [
        ({"level": 8}, "3+1", True),
        ({"level": 8}, "4", False),
        ({"level": 7}, "1", False),
        (WIZARD, "1", True),
        (WIZARD | {"level": 10}, "1", False),
    ],
)
def test_a_great_heros_charge_forces_a_test_on_lesser_monsters(hers, hit_dice, flees):
    fighters = [anna(**hers), boris("H2", **monster(hit_dice, tests_morale=True))]
    played = play(fighters, "Anna: charge Boris", dice=[1, 1] if flees else [1])
    assert played["Boris"]["status"] == ("fled" if flees else "active")


def test_from_level_8_he_senses_invisible_monsters_within_three_inches():
    def facing(level, at):
        return [
            anna(level=level, gear=["sling"]),
            boris(at, **monster("1", conditions=["invisible"])),
        ]

    assert modifier(facing(8, "K2"), "Anna: shoot Boris") == 5 + 2
    assert refusal(facing(8, "L2"), "Anna: shoot Boris") == "out_of_sight"
    assert refusal(facing(7, "K2"), "Anna: shoot Boris") == "out_of_sight"


@pytest.mark.parametrize(("arrows", "more"), [(["magic_arrows"], 1), ([], 0)])
def test_from_level_8_magic_arrows_do_one_more(arrows, more):
    def left(level):
        fighters = [anna(level=level, gear=["short_bow", *arrows]), boris("H2")]
        return play(fighters, "Anna: shoot Boris", dice=[20, 1])["Boris"]["hit_points"]

    assert left(7) - left(8) == more


def test_either_side_tests_and_the_fled_leave_the_field():
    fighters = [anna(), reserve(1, tests_morale=True), fighter("Ivo", "A9"), boris()]
    played = play(fighters, "end", "Boris: attack Anna", dice=[*KILL, 1, 1])
    assert (played["Yuri"]["status"], played["Yuri"]["at"]) == ("fled", None)


def test_a_horse_is_neither_a_loss_nor_a_tester():
    fighters = [anna(), boris(rides=True, tests_morale=True), horse(2)]
    assert "doors.morale" not in play(fighters, "Anna: attack Boris horse", dice=KILL).told
    fighters = [anna(), boris(), reserve(), horse(2, tests_morale=True)]
    assert "doors.morale" not in play(fighters, "Anna: attack Boris", dice=KILL).told


@pytest.mark.parametrize(
    ("dice", "tired", "fresh"),
    [([3, 3], "flees", "wavers"), ([3, 4], "wavers", "wavers"), ([4, 5], "wavers", "holds")],
)
def test_one_roll_serves_all_and_fatigue_counts_only_for_the_fatigued(dice, tired, fresh):
    testers = [
        reserve(tests_morale=True, conditions=["fatigued"]),
        fighter("Dana", "H9", 2, tests_morale=True),
    ]
    told = play([anna(), boris(), *testers], "Anna: attack Boris", dice=[*KILL, *dice]).told
    assert [one.split(".")[2] for one in told if one.startswith("doors.nerve")] == [tired, fresh]


def test_a_wizard_is_no_help_to_himself():
    assert nerve(2, 3, gleb=WIZARD) == "flees"


@pytest.mark.parametrize("his", [{"tests_morale": True}, monster("1")])
def test_a_charge_terrifies_neither_men_nor_the_undead(his):
    assert (
        "doors.morale"
        not in play([anna(level=8), boris("H2", **his)], "Anna: charge Boris", dice=[1]).told
    )


def test_he_does_not_sense_an_invisible_man():
    fighters = [anna(level=8, gear=["sling"]), boris("E2", conditions=["invisible"])]
    assert refusal(fighters, "Anna: shoot Boris") == "out_of_sight"


def after_the_worst_roll_on_a_mission(foes):
    game = on_mission([anna(None), *foes], "corridor")
    battle = game.battle.copy()
    fight = Fight(game.combat.book, battle, SceneTable(0, [1, 1], (), ()))
    morale.test(fight, battle.standing(2), "losses")
    return battle


def test_on_a_mission_one_roll_takes_only_the_weakest_third():
    foes = [fighter(f"Foe{n}", None, 2, tests_morale=True, hit_points=n) for n in range(1, 8)]
    battle = after_the_worst_roll_on_a_mission(foes)
    assert [one.name for one in battle.standing(2)] == ["Foe1", "Foe5", "Foe6", "Foe7"]
    assert all(one.wavering for one in battle.standing(2))


def test_on_a_mission_one_roll_takes_a_third_and_the_weakest_go_first():
    names = ("Boris", "Dana", "Egor", "Foma", "Gleb", "Hugo")
    band = [fighter(name, None, 2, hit_points=9 - n) for n, name in enumerate(names)]
    battle = after_the_worst_roll_on_a_mission(band)
    assert [unit.name for unit in battle.units if unit.status == "fled"] == ["Gleb", "Hugo"]
    assert all(unit.wavering for unit in battle.standing(2))
