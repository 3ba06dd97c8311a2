"""T7: a critical failure of Magic."""

import pytest

from tests.support.trials import PACK, ally, caster, foe, modifier, trial

UNHURT = {"wounds": 0, "shaken": False, "power_points": 9, "posture": "standing"}
CASES = {
    "backlash": ([1, 5, 4], {"wounds": 1, "shaken": True}),
    "leak": ([2, 5], {"power_points": 4}),
    "stagger": ([3], {"shaken": True}),
    "shockwave": ([4], {"posture": "prone"}),
    "muddle": ([5], {}),
    "fizzle": ([6], {}),
}
BOLT = "Mira: cast bolt at Boris"


def mishap(dice, *then):
    return trial([caster(tier="wild"), ally("B3"), foe()], BOLT, *then, dice=[1, 1, *dice])


@pytest.mark.parametrize("key", CASES)
def test_what_it_does_to_the_caster(key):
    dice, change = CASES[key]
    mira = mishap(dice)["Mira"]
    assert {figure: mira[figure] for figure in UNHURT} == UNHURT | change


def test_every_mishap_of_the_pack_has_a_case():
    assert set(PACK.mishaps) == set(CASES)


def test_a_shockwave_fells_only_the_adjacent():
    played = mishap([4])
    assert (played["Anna"]["posture"], played["Boris"]["posture"]) == ("prone", "standing")


@pytest.mark.parametrize(("face", "turns", "penalty"), [(5, 1, -2), (5, 2, 0), (6, 1, 0)])
def test_a_muddle_lasts_through_his_next_turn(face, turns, penalty):
    assert modifier(mishap([face], *["end", "end"] * turns, BOLT)) == penalty
