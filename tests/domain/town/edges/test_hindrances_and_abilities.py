"""T13: each hindrance and ability, against the same fighter without it."""

import pytest

from tests.support import probes
from tests.support.probes import BLOW, figure, roll
from tests.support.rolls import damage
from tests.support.scenes import fighter
from tests.support.trials import PACK, ally, foe, refusal, trial


def headshot(**keys):
    return damage(trial([ally(), foe(**keys)], f"{BLOW} head", dice=[6, 3]))[0][0]


def intimidated(**keys):
    return refusal([ally(), fighter("Boris", "C2", 2, **keys)], "Anna: intimidate Boris")


def bite(**keys):
    return damage(trial([ally(gear=[], **keys), foe()], BLOW, dice=[5, 1, 4, 1]))[0][0]


def cart(**keys):
    return refusal([ally("A1", **keys), foe("E1")], "Anna: move C1", map=[".%..."])


CASES = [
    ("one_arm", probes.refused(f"{BLOW} off_hand", gear=["axe", "club"]), None, "second_weapon"),
    ("one_eye", probes.shot(), 0, -2),
    ("one_eye", probes.shot("javelin"), 0, -2),
    ("lame", probes.running, (6, 6), (4, 4)),
    ("bad_eyes", probes.shot(at="O2"), -2, -4),
    ("bad_eyes", probes.shot(at="N2"), 0, 0),
    ("bad_luck", probes.bennies, 3, 2),
    ("obese", probes.running, (6, 6), (5, 4)),
    ("obese", figure("toughness"), 5, 6),
    ("small", figure("toughness"), 5, 4),
    ("yellow", probes.all_alone, [5], [3]),
    ("elderly", probes.running, (6, 6), (5, 6)),
    ("undead", figure("toughness"), 5, 7),
    ("undead", probes.recovery, 0, 2),
    ("undead", headshot, 8, 4),
    ("undead", roll(BLOW, tier="wild", wounds=2), -2, 0),
    ("fearless", probes.all_alone, [5], []),
    ("fearless", intimidated, None, "fearless"),
    ("short", probes.behind_a_fence, -1, -2),
    ("monster", figure("toughness"), 5, 7),
    ("monster", cart, "too_far", None),
    ("beast", bite, 6, 5),  # The free dagger's d4 aces on 4, and the d6 of fangs does not.
    ("natural_armor", figure("armor"), 0, 1),
    ("heavy_natural_armor", figure("armor"), 0, 2),
]


@pytest.mark.parametrize(("key", "probe", "without", "with_it"), CASES)
def test_without_and_with(key, probe, without, with_it):
    kind = "hindrances" if key in PACK.hindrances else "abilities"
    assert (probe(), probe(**{kind: [key]})) == (without, with_it)


def test_every_hindrance_and_ability_of_the_pack_has_a_case():
    assert {*PACK.hindrances, *PACK.abilities} == {key for key, *_ in CASES}


def test_bad_luck_takes_no_benny_from_others():
    luckless = ally("A1", hindrances=["bad_luck"]) | {"name": "Olga"}
    assert trial([ally(tier="wild"), luckless, foe()]).battle.bennies[0] == 3
