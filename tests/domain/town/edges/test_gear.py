"""T13: each piece of gear, by every figure of its row."""

import pytest

from tests.support.probes import BLOW, SHOT, figure, toughness_against
from tests.support.rolls import damage, goals
from tests.support.trials import PACK, ally, foe, modifier, refusal, trial

STRONG = {"strength": "d12"}
PLAIN = {"parry": 0, "reach": False, "two_hands": False, "ap": 0, "ignores_shields": False}
POLE = {"reach": True, "two_hands": True}
MELEE = {
    **dict.fromkeys(("dagger", "club"), (4, {})),
    **dict.fromkeys(("short_sword", "axe"), (6, {})),
    **dict.fromkeys(("long_sword", "battle_axe"), (8, {})),
    "rapier": (4, {"parry": 1}),
    "staff": (4, POLE | {"parry": 1}),
    "flail": (6, {"ignores_shields": True}),
    "warhammer": (6, {"ap": 1}),
    "spear": (6, POLE | {"parry": 1}),
    "halberd": (8, POLE),
    "great_sword": (10, {"parry": -1, "two_hands": True}),
}
# Short range, damage dice (d12 is Strength), plus, AP, Reload, and the penalty at Strength d4.
RANGED = {
    "throwing_knife": (3, [12, 4], 0, 0, 0, 0),
    "throwing_axe": (3, [12, 6], 0, 0, 0, 0),
    "javelin": (3, [12, 6], 0, 0, 0, 0),
    "sling": (4, [12, 4], 0, 0, 0, 0),
    "bow": (12, [6, 6], 0, 0, 0, -1),
    "long_bow": (15, [6, 6], 0, 0, 0, -2),
    "crossbow": (15, [6, 6], 0, 2, 1, 0),
    "pistol": (5, [6, 6], 1, 0, 2, 0),
    "musket": (10, [8, 8], 0, 0, 2, -1),
}
# Parry, Toughness, and Toughness against missiles.
WORN = {
    "leather": (5, 6, 6),
    "chain": (5, 7, 7),
    "plate": (5, 8, 8),
    "buckler": (6, 5, 5),
    "shield": (6, 5, 7),
}


def damage_dice(played):
    rolled = next(event.say for event in played.events if event.say.id == "town.damage")
    return [die.args["sides"] for die in rolled.args["dice"]]


@pytest.mark.parametrize("weapon", MELEE)
def test_a_melee_weapon(weapon):
    anna = ally(gear=[weapon, "club"], attributes=STRONG)
    played = trial([anna, foe(gear=["axe", "buckler", "chain"])], BLOW, dice=[6, 1])
    found = {
        "parry": played["Anna"]["parry"] - 5,
        "reach": refusal([anna, foe("D2")], BLOW) != "out_of_reach",
        "two_hands": refusal([anna, foe()], f"{BLOW} off_hand") == "second_weapon",
        "ap": 7 - damage(played)[0][1],
        "ignores_shields": goals(played) == [5],
    }
    die, notes = MELEE[weapon]
    assert (damage_dice(played), found) == ([12, die], PLAIN | notes)


@pytest.mark.parametrize("weapon", RANGED)
def test_a_ranged_weapon(weapon):
    short, dice, plus, ap, reload, weakness = RANGED[weapon]
    anna = ally(gear=[weapon], attributes=STRONG)
    played = trial([anna, foe("E2", gear=["plate"])], SHOT, dice=[4])
    assert (damage_dice(played), damage(played)) == (dice, [(4 + plus, 8 - ap)])
    assert len(played.unit("Anna").unready) == reload
    weak = anna | {"attributes": {"strength": "d4"}}
    assert modifier(trial([weak, foe("E2")], SHOT)) == weakness
    street = {"map": [".."] * (4 * short + 3)}
    steps = (short, short + 1, 2 * short, 2 * short + 1, 4 * short)
    shots = [trial([anna, foe(f"B{2 + n}")], SHOT, **street) for n in steps]
    assert list(map(modifier, shots)) == [0, -2, -2, -4, -4]
    assert refusal([anna, foe(f"B{3 + 4 * short}")], SHOT, **street) == "out_of_range"


@pytest.mark.parametrize("weapon", RANGED)
def test_the_skill_of_a_ranged_weapon(weapon):
    thrower = ally(gear=[weapon], attributes=STRONG) | {"skills": {"throwing": "d6"}}
    is_thrown = RANGED[weapon][1][0] == 12
    assert modifier(trial([thrower, foe("E2")], SHOT)) == (0 if is_thrown else -2)


@pytest.mark.parametrize("kind", WORN)
def test_armour_and_shields(kind):
    probes = figure("parry"), figure("toughness"), toughness_against("shoot Boris")
    assert tuple(probe(gear=["axe", kind]) for probe in probes) == WORN[kind]


def test_all_common_gear_of_the_pack_has_a_case():
    assert set(PACK.common_gear) == {*MELEE, *RANGED, *WORN}
