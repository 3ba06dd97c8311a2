import pytest

from tests.support.skirmish import Skirmish
from tests.support.trials import PACK, ally, foe


@pytest.mark.parametrize(
    ("gear", "held"),
    [
        (["dagger", "short_sword"], "short_sword"),
        (["rapier", "short_sword"], "rapier"),
        (["bow", "short_sword"], "bow"),
    ],
)
def test_he_starts_with_his_best_blade_unless_he_holds_something_with_a_use(gear, held):
    assert Skirmish(ally(gear=gear), foe()).unit("Anna").weapon == held


@pytest.mark.parametrize("profile", PACK.profiles)
def test_no_recruit_has_a_real_blade_in_his_off_hand_behind_a_pistol(profile):
    weapons = [PACK.gear[kind] for kind in PACK.profiles[profile].gear if PACK.gear[kind].is_weapon]
    if weapons and weapons[0].kind == "ranged" and not weapons[0].two_hands:
        assert [
            one for one in weapons if one.kind == "melee" and one is not PACK.gear["dagger"]
        ] == []
