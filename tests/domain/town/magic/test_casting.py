"""T9: what holds for all spells, and the finer points of some."""

import pytest

from tests.support.rolls import damage, goals, rollers, totals
from tests.support.trials import (
    SURE,
    ally,
    cast,
    cast_refusal,
    caster,
    foe,
    modifier,
    refusal,
    trial,
)

NEXT_TURN = ["end", "end"]
HOUSE = ["." * 26, ".#" + "." * 24, *["." * 26] * 18]


@pytest.mark.parametrize(("order", "goal"), [("multiply_first", 10), ("add_first", 12)])
def test_boost_order(order, goal):
    assert goals(cast("armor +range +power at Mira", options={"boost_order": order})) == [goal]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("bolt +extra +extra +extra at Boris", "boost_limit"),
        ("bolt +range +range at Boris", "boost_limit"),
        ("bolt +extra +damage at Boris", "boosts_clash"),
        ("bolt +aura at Boris", "such_boost"),
        ("bolt at Boris, Mira", "too_many_targets"),
        ("bolt at Boris; cast armor at Mira", "second_power"),
        ("warriors_gift +block +dodge at Mira", "gift_edges"),
        ("wall at C2", "cell_taken"),
        ("teleport at C2", "cell_taken"),
        ("dispel at Boris", "nothing_to_dispel"),
    ],
)
def test_what_cannot_be_cast(words, why):
    assert cast_refusal(words, foe()) == why


def test_points_run_out():
    thrice = ["Mira: cast bolt +extra +extra +range at Boris", *NEXT_TURN] * 3
    assert refusal([caster(), foe()], *thrice[:-2]) == "power_points"


@pytest.mark.parametrize("spell", ["bolt", "blast", "drain", "heal", "armor"])
def test_a_target_must_be_in_sight(spell):
    assert (
        cast_refusal(f"{spell} at Boris", foe(tier="wild", wounds=1), map=HOUSE) == "out_of_sight"
    )


def test_cover_does_not_apply():
    assert modifier(trial([caster("A1"), foe("D1")], "Mira: cast bolt at Boris", map=["..%."])) == 0


def test_each_kept_spell_costs_one_until_it_is_dropped():
    second = [*NEXT_TURN, "Mira: cast speed at Mira", *NEXT_TURN]
    for deeds, penalty in (("", -2), ("release armor; ", -1)):
        then = [*second, f"Mira: {deeds}cast shield at Mira"]
        assert modifier(cast("armor at Mira", then=then, dice=SURE)) == penalty


@pytest.mark.parametrize(("answers", "kept"), [([], []), (["Mira soak"], ["armor"])])
def test_spells_end_only_if_he_is_shaken_after_soaking(answers, kept):
    orders = "Mira: cast armor at Mira", "end", "Boris: attack Mira"
    dice = [5, 2, 5, 6, 3, 3, 5, 2]
    played = trial([caster(tier="wild"), foe("B2")], *orders, dice=dice, answers=answers)
    assert played["Mira"]["maintaining"] == kept


@pytest.mark.parametrize("second", ["Mira", "Olga"])
def test_the_strongest_of_one_spell_counts(second):
    then = [*NEXT_TURN, f"{second}: cast armor at Mira"]
    played = cast("armor +power at Mira", caster("B2", "Olga"), then=then, dice=SURE)
    assert played["Mira"]["armor"] == 4


def test_worn_armour_the_spell_and_the_ward_add_up():
    olga = caster("B2", "Olga", gear=["leather"])
    played = cast("armor at Olga", olga, then=["Olga: pray righteous_ward"], dice=SURE)
    assert played["Olga"]["armor"] == 4


@pytest.mark.parametrize(
    ("order", "armor"), [("Anna: move F2", 2), ("Anna: move H2", 0), ("Mira: move A6", 0)]
)
def test_an_aura_holds_only_near_its_caster(order, armor):
    assert cast("armor +aura", ally("G2"), then=[order])["Anna"]["armor"] == armor


@pytest.mark.parametrize("deed", ["shoot", "draw javelin", "cast bolt at"])
def test_a_shield_hinders_shots_throws_and_spells(deed):
    boris = caster("D2", "Boris", 2, gear=["bow", "javelin"], edges=["quick_draw"])
    deeds = f"{deed}; shoot" if "draw" in deed else deed
    assert modifier(cast("shield at Mira", boris, then=["end", f"Boris: {deeds} Mira"])) == -2


@pytest.mark.parametrize(("boost", "status"), [("", "stabilized"), ("+great", "active")])
def test_healing_the_dying(boost, status):
    assert cast(f"heal {boost} at Anna", ally(status="dying", wounds=1))["Anna"]["status"] == status


def test_a_gift_of_what_he_has_is_no_gain():
    assert cast("warriors_gift +block at Anna", ally(edges=["block"]))["Anna"]["parry"] == 6


def test_speed_multiplies_after_edges_and_before_wounds():
    anna = ally(edges=["fleet_footed"], tier="wild", wounds=1)
    assert cast("speed at Anna", anna)["Anna"]["pace"] == 15


@pytest.mark.parametrize(("face", "penalty"), [(4, -2), (8, 0)])
def test_a_raise_on_speed_makes_running_free(face, penalty):
    orders = "Mira: cast speed at Anna", "Anna: run P2; attack Boris"
    assert modifier(trial([caster(), ally(), foe("Q2")], *orders, dice=[face])) == penalty


def test_flight_goes_over_a_building_and_so_do_later_moves():
    rows = ["..#...#..."] * 3
    orders = "Mira: cast flight at E2", "Mira: move H2"
    assert trial([caster(), foe("J1")], *orders, dice=SURE, map=rows)["Mira"]["at"] == "H2"


@pytest.mark.parametrize(
    ("words", "rolled"),
    [("flight", ["Mira", "Boris"]), ("flight +mass", ["Mira", "Boris"]), ("teleport", ["Mira"])],
)
def test_only_teleporting_draws_no_free_attack(words, rolled):
    assert rollers(cast(f"{words} at A7", foe("B1"), ally("A1"))) == rolled


def test_teleporting_counts_a_diagonal_as_one_and_needs_no_sight():
    assert cast("teleport at M2", map=HOUSE)["Mira"]["at"] == "M2"
    assert cast("teleport at M14")["Mira"]["at"] == "M14"


def test_a_mass_teleport_with_range_takes_all_within_six():
    fighters = [caster(), ally("G2"), foe("H2")]
    played = trial(fighters, "Mira: cast teleport +mass +range at A9", dice=[12, 12, 2])
    assert [played[name]["at"] for name in ("Mira", "Anna", "Boris")] == ["A9", "G9", "H2"]


@pytest.mark.parametrize(("deed", "why"), [("shoot Mira", "out_of_sight"), ("move B2", "too_far")])
def test_a_wall_blocks_sight_and_movement_while_it_is_kept(deed, why):
    fighters, rows = [caster(), foe("E2", gear=["bow"])], ["......"] * 3
    wall, after = "Mira: cast wall at C1, C2, C3", ("end", f"Boris: {deed}")
    assert refusal(fighters, wall, *after, dice=SURE, map=rows) == why
    assert refusal(fighters, f"{wall}; release wall", *after, dice=SURE, map=rows) is None


def test_dispel_ends_a_prayer():
    orders = "Mira: pray righteous_ward", "end", "Boris: cast dispel at Mira"
    played = trial([caster(), caster("D2", "Boris", 2)], *orders, dice=SURE * 2)
    assert (played["Mira"]["maintaining"], played["Mira"]["armor"]) == ([], 0)


def test_a_failed_spell_does_nothing_and_a_raise_adds_no_damage():
    failed = trial([caster(), foe()], "Mira: cast bolt at Boris", dice=[3])
    assert (totals(failed), damage(failed)) == ([3], [])
    assert damage(cast("bolt at Boris", foe())) == [(4, 5)]


def test_a_giant_killer_has_his_die_with_a_spell_too():
    fighters = [caster(edges=["giant_killer"]), foe(abilities=["monster"])]
    assert damage(trial(fighters, "Mira: cast bolt at Boris", dice=SURE)) == [(6, 7)]
