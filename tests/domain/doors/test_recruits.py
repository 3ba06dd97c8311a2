"""D1: rolling up a fighter, what he may carry, and what he is worth."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules, stock_pack
from data.scenes.table import SceneTable
from domain.core.say import BadInput
from domain.doors.hit_dice import HitDice
from domain.doors.sheet import Sheet
from tests.support.doors_scenes import anna, boris, monster, play, topic


def sheets():
    return make_rules(stock_pack("doors"), {}).sheets


def recruit(profile, dice):
    table = SceneTable(0, dice, (), ())
    made = sheets().recruit(profile, "Anna", table)
    assert table.used == len(dice)
    return made


def test_a_character_rolls_3d6_for_each_ability_and_then_his_hit_points():
    made = recruit("fighter", [6, 6, 6, 1, 1, 1, 2, 2, 2, 3, 3, 3, 5, 5, 5, 1, 2, 4, 4])
    assert made.sheet.abilities == {
        "strength": 18,
        "intelligence": 3,
        "wisdom": 6,
        "dexterity": 9,
        "constitution": 15,
        "charisma": 7,
    }
    assert (made.name, made.profile, made.xp, made.sheet.hit_points) == ("Anna", "fighter", 0, 6)
    assert list(made.kinds) == ["sword", "mail", "shield"]


def test_an_ability_that_the_profile_gives_is_not_rolled():
    assert recruit("wrestler", [3] * 16).sheet.abilities["strength"] == 16


def test_a_hero_comes_with_the_experience_of_his_level():
    made = recruit("hero", [3] * 22)
    assert (made.sheet.level, made.xp, made.sheet.hit_points) == (4, 8000, 12)


@pytest.mark.parametrize(
    ("profile", "dice", "hit_points"),
    [
        ("spearman", [4], 5),
        ("ogre", [1, 2, 3, 6], 13),
        ("goblin", [4], 3),
        ("goblin", [1], 1),
        ("kobold", [3], 3),
    ],
)
def test_hirelings_and_monsters_roll_only_hit_points(profile, dice, hit_points):
    made = recruit(profile, dice)
    assert (made.sheet.hit_points, made.xp) == (hit_points, 0)


@pytest.mark.parametrize(
    ("hers", "kind", "reason"),
    [
        ({"gear": ["mail"]}, "plate", "has_one"),
        ({"gear": ["shield"]}, "shield", "has_one"),
        ({"gear": ["mail"]}, "shield", None),
        ({"gear": ["sword"]}, "sword", None),
        ({"gear": ["pike"] * 19}, "pike", None),
        ({"gear": ["pike"] * 20}, "sling", "overloaded"),
        ({"class": "horse", "gear": []}, "mail", "horse_gear"),
    ],
)
def test_what_he_may_carry(hers, kind, reason):
    played = play([anna(**hers)], stage="camp")
    refused = played.rules.sheets.gear_refusal(played.campaign.fighters[0], kind)
    assert (refused and topic(refused)) == reason


@pytest.mark.parametrize(("level", "worth"), [(3, 1200), (4, 1200), (6, 1400)])
def test_he_is_worth_his_price_and_100_for_each_level_gained(level, worth):
    hero = recruit("hero", [3] * 22)
    assert sheets().worth(replace(hero, sheet=replace(hero.sheet, level=level))) == worth


@pytest.mark.parametrize(
    ("hit_dice", "worth"), [("1/2", 50), ("1-1", 100), ("1+1", 150), ("4", 400)]
)
def test_with_no_profile_he_is_worth_his_hit_dice(hit_dice, worth):
    assert (
        sheets().worth(play([anna(**monster(hit_dice))], stage="camp").campaign.fighters[0])
        == worth
    )


@pytest.mark.parametrize(
    ("text", "written", "sides"),
    [
        ("½", "1/2", (3,)),
        ("1 / 2", "1/2", (3,)),
        ("2 + 1", "2+1", (6, 6)),
        ("1-1", "1-1", (6,)),
        ("30", "30", (6,) * 30),
    ],
)
def test_hit_dice_as_they_are_written(text, written, sides):
    assert (str(HitDice.parse(text)), HitDice.parse(text).sides) == (written, sides)


@pytest.mark.parametrize("text", ["0", "31", "d6", ""])
def test_what_is_not_hit_dice(text):
    with pytest.raises(BadInput) as refused:
        HitDice.parse(text)
    assert refused.value.why.id == "doors.bad_hit_dice"


def test_nobody_moves_under_more_than_300_pounds():
    assert [play([anna(gear=["pike"] * count), boris()])["Anna"]["move"] for count in (20, 21)] == [
        3,
        0,
    ]


def test_abilities_are_rolled_on_six_sided_dice():
    for place in range(3):
        with pytest.raises(BadInput, match="bad_face"):
            recruit("fighter", [*[1] * place, 7, *[1] * 18])


@pytest.mark.parametrize(
    "wrong", [{"level": 0}, {"hit_points": 0}, {"abilities": {"strength": 10}}]
)
def test_a_sheet_needs_a_level_hit_points_and_six_abilities(wrong):
    with pytest.raises(ValueError, match="a sheet needs"):
        Sheet(**wrong)


@pytest.mark.parametrize(
    ("own", "worth"), [({"damage": "2d6", "attacks": 2}, 200), ({"damage": "d3"}, 76)]
)
def test_an_attack_of_his_own_moves_his_worth(own, worth):
    beast = sheets().from_form({"name": "Rat", "class": "monster", "hit_dice": "1"} | own)
    assert sheets().worth(beast) == worth


@pytest.mark.parametrize(
    ("text", "bands"),
    [("", None), ("9", (3, 6, 9)), ("5/10/15", (5, 10, 15)), ("-/1,5/3", (0, 1.5, 3))],
)
def test_a_range_as_it_is_typed(text, bands):
    assert sheets().from_form({"name": "Anna", "range": text}).sheet.ranges == bands


@pytest.mark.parametrize("text", ["far", "5/10", "15/10/5", "5/5/9", "0", "100", "1/2/-"])
def test_what_is_not_a_range(text):
    with pytest.raises(BadInput) as refused:
        sheets().from_form({"name": "Anna", "range": text})
    assert topic(refused.value.why) == "bad_range"
