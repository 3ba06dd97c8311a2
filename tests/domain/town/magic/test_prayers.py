"""T9, T7: each prayer, when it is heard, when it fails and when it fails critically."""

import pytest

from tests.support.rolls import damage, goals, totals
from tests.support.trials import PACK, ally, caster, foe, modifier, refusal, trial


def prayed(words, face, *others, then=(), dice=(), **keys):
    played = trial([caster(), *others], f"Mira: pray {words}", *then, dice=[face, *dice], **keys)
    assert (goals(played)[0], played["Mira"]["power_points"]) == (4, 10)
    return played


def faith(face):
    """Anna's rolls against Intimidation: 4 fails against 5, and 5 holds."""
    anna = ally() | {"abilities": []}
    dice, then = [5, 5 if face == 1 else 4, 3], ["end", "Boris: intimidate Anna"]
    played = prayed("steadfast_faith", face, anna, foe(), then=then, dice=dice, answers=RETRY)
    return totals(played)[2:]


def strength(face):
    then = ["Anna: attack Boris", "end", "Boris: attack Anna"]
    played = prayed("strength_of_spirit", face, ally(), foe(), then=then, dice=[5, 1, 2, 5, 1, 2])
    return [total for total, _ in damage(played)]


def ward(face):
    played = prayed("righteous_ward", face, foe("G2"), ally("H2"))
    return [played[name]["armor"] for name in ("Mira", "Boris", "Anna")]


def miracle(face):
    anna = ally(tier="wild", wounds=1)
    return prayed("healing_miracle at Anna", face, anna, foe("H2"))["Anna"]["wounds"]


RETRY = ["Anna reroll"]
CASES = {
    "steadfast_faith": (faith, [4, 3], [4], [5, 3]),
    "strength_of_spirit": (strength, [4, 3], [3, 3], [2, 3]),
    "righteous_ward": (ward, [1, 1, 0], [0, 0, 0], [-1, -1, 0]),
    "healing_miracle": (miracle, 0, 1, 2),
}


@pytest.mark.parametrize("prayer", CASES)
def test_heard_unheard_and_soured(prayer):
    probe, *expected = CASES[prayer]
    assert [probe(face) for face in (4, 3, 1)] == expected


def test_every_prayer_of_the_pack_has_a_case():
    assert set(PACK.prayers) == set(CASES)


def test_a_soured_prayer_cannot_be_dropped_and_ends_with_his_next_turn():
    orders = "Mira: pray righteous_ward", "Mira: release righteous_ward"
    assert refusal([caster(), foe()], *orders, dice=[1]) == "nothing_kept"
    lasting = [prayed("righteous_ward", 1, foe(), then=["end"] * n) for n in (1, 2)]
    assert [played["Mira"]["armor"] for played in lasting] == [-1, 0]


def test_a_kept_prayer_costs_one():
    then = ["end", "end", "Mira: pray steadfast_faith"]
    assert modifier(prayed("righteous_ward", 4, foe(), then=then)) == -1


def test_a_miracle_stabilizes_a_neighbour():
    dying = {"status": "dying", "wounds": 1}
    played = prayed("healing_miracle at Anna", 4, ally("B3", **dying), foe())
    assert played["Anna"]["status"] == "stabilized"
    far = [caster(), ally("C2", **dying), foe("H2")]
    assert refusal(far, "Mira: pray healing_miracle at Anna") == "out_of_range"
