"""D3: every row of the table of modifiers."""

import pytest

from tests.support.doors_scenes import (
    anna,
    boris,
    fighter,
    ground,
    horse,
    modifier,
)

SHIELD, BOW = ["sword", "shield"], {"gear": ["short_bow"]}
SHORT_RANGE = 2
MELEE = {
    "the front, with a shield": ({}, {"gear": SHIELD}, -1),
    "the flank, past the shield": ({}, {"gear": SHIELD, "facing": "north"}, 2),
    "the rear, past the shield": ({}, {"gear": SHIELD, "facing": "east"}, 4),
    "target prone": ({}, {"conditions": ["prone"]}, 2),
    "off-hand dagger": ({"off_hand": "dagger"}, {}, 1),
    "off-hand axe": ({"off_hand": "hand_axe"}, {}, 1),
    "no off hand behind a shield": ({"off_hand": "dagger", "gear": SHIELD}, {}, 0),
    "invisible": ({"conditions": ["invisible"]}, {}, 4),
    "target invisible": ({}, {"conditions": ["invisible"]}, -4),
    "prone": ({"conditions": ["prone"]}, {}, -4),
    "they add up": (
        {"conditions": ["prone"], "off_hand": "dagger"},
        {"conditions": ["prone"], "facing": "east"},
        3,
    ),
}
RANGED = {
    "heavy crossbow": ({"gear": ["heavy_crossbow"]}, {}, 2),
    "invisible": (BOW | {"conditions": ["invisible"]}, {}, 4),
    "target prone": (BOW, {"conditions": ["prone"]}, -2),
    "shooter prone": (BOW | {"conditions": ["prone"]}, {}, 0),
    "a shield counts from the rear": (BOW, {"gear": SHIELD, "facing": "east"}, -1),
}


@pytest.mark.parametrize(("hers", "his", "bonus"), MELEE.values(), ids=MELEE)
def test_in_melee(hers, his, bonus):
    assert modifier([anna(**hers), boris(**his)], "Anna: attack Boris") == bonus


@pytest.mark.parametrize(("hers", "his", "bonus"), RANGED.values(), ids=RANGED)
def test_at_range(hers, his, bonus):
    assert modifier([anna(**hers), boris("H2", **his)], "Anna: shoot Boris") == SHORT_RANGE + bonus


@pytest.mark.parametrize(("stairs", "bonus"), [("B2", 2), ("C2", -2)])
def test_height(stairs, bonus):
    assert modifier([anna(), boris()], "Anna: attack Boris", map=ground(**{stairs: "/"})) == bonus


def test_a_rider_is_higher_than_a_man_on_foot():
    fighters = [anna(rides=True), horse(), boris()]
    assert modifier(fighters, "Anna: attack Boris") == 2
    assert modifier(fighters, "end", "Boris: attack Anna") == -2
    assert modifier([*fighters[:2], boris(rides=True), horse(2)], "Anna: attack Boris") == 0


def test_cover():
    fighters = [anna(**BOW), boris("H2")]
    assert modifier(fighters, "Anna: shoot Boris", map=ground(G2="=")) == SHORT_RANGE - 4


@pytest.mark.parametrize(
    ("pounds", "weapon", "bonus"),
    [(5, "dagger", 0), (5, "sword", 2), (10, "sword", 0), (10, "battle_axe", 2)],
)
def test_charging_with_a_heavy_weapon(pounds, weapon, bonus):
    fighters, options = [anna(gear=[weapon]), boris("H2", gear=[])], {"heavy_weapon_lb": pounds}
    assert modifier(fighters, "Anna: charge Boris", options=options) == bonus


def test_a_target_who_is_held_or_holding():
    fighters = [anna(gear=[]), fighter("Ivo", "B1"), boris(gear=[]), fighter("Gleb", "C3", 2)]
    grapple, held = "Anna: grapple Boris", [6, 1]
    assert modifier(fighters, grapple, "Ivo: attack Boris", before=held) == 4
    assert modifier(fighters, grapple, "end", "Gleb: attack Anna", before=held) == 2


@pytest.mark.parametrize(
    ("deeds", "bonus"),
    [
        ("use; attack Boris", 0),
        ("use; draw mace; attack Boris", -2),
        ("drop; stand; use; attack Boris", -2),
        ("attack Boris too_much", -2),
    ],
)
def test_too_much_before_the_attack(deeds, bonus):
    assert modifier([anna(gear=["sword", "mace"]), boris()], f"Anna: {deeds}") == bonus
