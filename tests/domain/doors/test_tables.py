"""D1: classes, armour, load and weapons."""

import pytest

from domain.core.grid import Cell
from tests.support.doors_scenes import (
    FIELD,
    anna,
    boris,
    modifier,
    monster,
    play,
    refusal,
    rolls,
)

CLASSES = {
    "fighter": (
        {3: (1, 13), 6: (3, 11), 9: (6, 9), 12: (8, 7)},
        "0 2 4 8 16 32 64 120 240 360 480 600",
        "1+1 2 3 4 5+1 6 7+1 8+2 9+3 10+1 10+3 11+1",
    ),
    "cleric": (
        {4: (1, 12), 8: (3, 10), 12: (6, 7)},
        "0 1.5 3 6 12 25 50 100 200 300 400 500",
        "1 2 3 4 4+1 5 6 7 7+1 7+2 7+3 8+1",
    ),
    "magic_user": (
        {5: (1, 14), 10: (3, 12), 12: (6, 9)},
        "0 2.5 5 10 20 35 50 75 100 200 300 400",
        "1 1+1 2 2+1 3 3+1 4 5 6+1 7 8+1 8+2",
    ),
}
MELEE = {
    "dagger": 2,
    "hand_axe": 5,
    "mace": 5,
    "sword": 5,
    "war_hammer": 5,
    "battle_axe": 10,
    "morning_star": 10,
    "flail": 10,
    "spear": 5,
    "pole_arm": 15,
    "halberd": 15,
    "two_handed_sword": 15,
    "lance": 10,
    "pike": 15,
}
CREATURES = {
    "kobold": (7, 6, "1/2"),
    "goblin": (6, 6, "1-1"),
    "orc": (6, 9, "1"),
    "hobgoblin": (5, 9, "1+1"),
    "gnoll": (5, 9, "2"),
    "ogre": (5, 9, "4+1"),
    "skeleton": (7, 6, "1/2"),
    "zombie": (8, 6, "1"),
    "light_horse": (7, 24, "2"),
    "medium_horse": (7, 18, "2+1"),
    "heavy_horse": (7, 12, "3"),
}


@pytest.fixture(scope="module")
def pack():
    return play([anna(), boris()]).rules.pack


@pytest.mark.parametrize("calling", CLASSES)
def test_each_level_of_a_class(pack, calling):
    bands, thousands, hit_dice = CLASSES[calling]
    levels = pack.classes[calling].levels
    assert [one.xp for one in levels] == [1000 * float(xp) for xp in thousands.split()]
    assert [one.hit_dice for one in levels] == hit_dice.split()
    wanted = [bands[min(top for top in bands if top >= level)] for level in range(1, 13)]
    assert [(one.attack, one.save) for one in levels] == wanted


def test_an_attack_takes_the_bonus_of_his_level():
    assert modifier([anna(level=7), boris()], "Anna: attack Boris") == 6 - 1


@pytest.mark.parametrize(
    ("bonus", "hit_dice"),
    [
        (1, "1/2 1-1 1"),
        (2, "1+1 1+3"),
        (3, "2 2+1 3"),
        (5, "3+1 4"),
        (6, "4+1 6"),
        (7, "6+1 8+2"),
        (9, "9 10+3"),
        (11, "11 20"),
    ],
)
def test_a_monster_attacks_by_hit_dice(bonus, hit_dice):
    for dice in hit_dice.split():
        fighters = [anna(**monster(dice)), boris(gear=["plate"])]
        assert rolls(play(fighters, "Anna: attack Boris", dice=[1])) == [("Anna", 1 + bonus + 3)]


def test_there_is_no_natural_1_or_20():
    sure = play([anna(**monster("11")), boris()], "Anna: attack Boris", dice=[1, 2])
    assert sure["Boris"]["hit_points"] == 4
    hopeless = play([anna(), boris(armor_class=-2)], "Anna: attack Boris", dice=[20])
    assert hopeless["Boris"]["hit_points"] == 6


@pytest.mark.parametrize(("damage", "status"), [(5, "active"), (6, "dead")])
def test_he_is_dead_at_0(damage, status):
    assert (
        play([anna(), boris()], "Anna: attack Boris", dice=[10, damage])["Boris"]["status"]
        == status
    )


@pytest.mark.parametrize(
    ("gear", "armor_class", "move"),
    [
        ([], 9, 12),
        (["leather"], 7, 12),
        (["mail", "shield"], 4, 12),
        (["plate"], 3, 12),
        (["plate", "dagger"], 3, 9),
        (["plate", "shield", "flail"], 2, 9),
        (["plate", "shield", "flail", "dagger"], 2, 6),
        (["pike"] * 10, 9, 6),
        (["pike"] * 10 + ["dagger"], 9, 3),
        (["pike"] * 20, 9, 3),
    ],
)
def test_armour_class_and_move_follow_from_gear(gear, armor_class, move):
    sheet = play([anna(gear=gear), boris()])["Anna"]
    assert (sheet["armor_class"], sheet["move"]) == (armor_class, move)


@pytest.mark.parametrize(("dexterity", "bonus"), [(8, -1), (9, 0), (12, 0), (13, 1)])
def test_dexterity_counts_with_missiles_alone(dexterity, bonus):
    archer = anna(gear=["short_bow"], dexterity=dexterity)
    assert modifier([archer, boris("H2")], "Anna: shoot Boris") == 2 + bonus
    assert modifier([anna(dexterity=dexterity, strength=18), boris()], "Anna: attack Boris") == 0


def test_melee_weapons_by_length_and_weight(pack):
    found = sorted((one.length, key, one.weight) for key, one in pack.gear.items() if key in MELEE)
    assert [(key, weight) for _, key, weight in found] == list(MELEE.items())


@pytest.mark.parametrize(
    ("weapon", "style", "bands"),
    [
        ("dagger", "", {3: 1}),
        ("hand_axe", "", {3: 1}),
        ("war_hammer", "", {3: 1}),
        ("spear", "", {6: 1}),
        ("javelin", "", {2: 2, 4: 1, 6: 0}),
        ("sling", "", {5: 2, 10: 1, 15: 0}),
        ("short_bow", "", {5: 2, 10: 1, 15: 0}),
        ("long_bow", "", {7: 2, 14: 1, 21: 0}),
        ("light_crossbow", "", {6: 2, 12: 1, 18: 0}),
        ("heavy_crossbow", "", {8: 4, 16: 3, 24: 2}),
        ("javelin", "arcing", {4: -2}),
        ("sling", "arcing", {6.5: -1, 10: -2}),
        ("short_bow", "arcing", {6.5: -1, 10: -2}),
        ("long_bow", "arcing", {4.5: 0, 9: -1, 14: -2}),
    ],
)
def test_both_ends_of_each_range_band(weapon, style, bands):
    def apart(cells):
        return [anna("A2", gear=[weapon]), boris(str(Cell(cells, 1)))]

    order, nearest = f"Anna: shoot Boris {style}", 2
    for inches, bonus in bands.items():
        farthest = int(3 * inches)
        assert [modifier(apart(n), order, map=FIELD) for n in (nearest, farthest)] == [bonus] * 2
        nearest = farthest + 1
    assert refusal(apart(nearest), order, map=FIELD) == "out_of_range"


def test_foes_and_horses(pack):
    found = {key: pack.profiles[key] for key in CREATURES}
    assert {key: (p.armor_class, p.move, p.hit_dice) for key, p in found.items()} == CREATURES
    assert [found[f"{kind}_horse"].attacks for kind in ("light", "medium", "heavy")] == [1, 2, 2]
    assert found["ogre"].damage == "d6+2"
    assert not found["skeleton"].tests_morale and not found["zombie"].tests_morale
