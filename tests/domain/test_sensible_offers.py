import pytest

from tests.support.scenes import fighter
from tests.support.skirmish import Skirmish


def armed(rules, *gear):
    return Skirmish(fighter("Anna", "B2", gear=list(gear)), fighter("Boris", "Z9", 2), rules=rules)


@pytest.mark.parametrize(
    ("rules", "gear", "drawn"),
    [
        ("town", ["long_sword"], []),
        ("town", ["rapier"], []),
        ("town", ["bow"], ["dagger"]),
        ("town", ["bow", "axe"], ["axe"]),
        ("town", ["dagger", "axe"], []),
        ("town", ["long_sword", "pistol", "spear"], ["pistol", "spear"]),
        ("town", ["great_sword", "axe", "shield"], ["axe"]),
        ("doors", ["sword", "dagger"], []),
        ("doors", ["sword", "short_bow", "spear"], ["short_bow", "spear"]),
        ("doors", ["short_bow", "dagger"], ["dagger"]),
        ("doors", ["halberd", "dagger"], ["dagger"]),
    ],
)
def test_only_a_weapon_that_is_good_for_something_is_offered(rules, gear, drawn):
    skirmish = armed(rules, *gear)
    offers = skirmish.rules.combat.offers(skirmish.battle, skirmish.unit("Anna"))
    assert [one.deed.what for one in offers if one.deed.verb == "draw"] == drawn


def test_what_is_not_offered_can_still_be_typed():
    assert armed("town", "long_sword").do("Anna: draw dagger").unit("Anna").weapon == "dagger"


def test_nobody_is_offered_to_reload_a_bow_or_to_climb_on_open_ground():
    assert not {"reload", "climb"} & armed("town", "bow").offered("Anna")
    assert "reload" in armed("town", "pistol").offered("Anna")
