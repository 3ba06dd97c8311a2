"""T13: each edge, against the same fighter without it."""

import pytest

from tests.support import probes
from tests.support.probes import BLOW, blows, figure, roll
from tests.support.rolls import totals
from tests.support.trials import PACK, ally, foe, refusal, trial

TWO_BLADES = ["axe", "dagger"]
bolted = probes.toughness_against("cast bolt at Boris")
wounded = roll(BLOW, tier="wild", wounds=2)
frenzy, sweep = blows(f"{BLOW} frenzy"), blows("Anna: sweep")

# The last edge of a key is the one tested: (probe, without it, with it).
CASES = {
    "alertness": (probes.spotting, 0, 2),
    "ambidextrous": (roll(f"{BLOW} off_hand", gear=TWO_BLADES), -2, 0),
    "arcane_resistance": (bolted, 5, 7),
    "arcane_resistance improved_arcane_resistance": (bolted, 7, 9),
    "mage": (probes.powers_learnt, (0, 0), (3, 0)),
    "priest": (probes.powers_learnt, (0, 0), (0, 2)),
    "berserk": (probes.rage, (5, 5, 6, 4), (3, 7, 9, 8)),
    "brave": (probes.all_alone, [5], [7]),
    "brawny": (figure("toughness"), 5, 6),
    "fleet_footed": (probes.running, (6, 6), (8, 10)),
    "luck": (probes.bennies, 3, 4),
    "luck improved_luck": (probes.bennies, 4, 5),
    "block": (figure("parry"), 5, 6),
    "block improved_block": (figure("parry"), 6, 7),
    "combat_reflexes": (probes.recovery, 0, 2),
    "counterattack": (probes.answers_to_two_misses, [], [0]),
    "counterattack improved_counterattack": (probes.answers_to_two_misses, [0], [2]),
    "dodge": (probes.shot_at, 0, -1),
    "dodge improved_dodge": (probes.shot_at, -1, -2),
    "elan": (probes.rerolled, 0, 2),
    "extraction": (probes.leaving, ["Boris", "Gleb"], ["Anna", "Gleb"]),
    "first_strike": (probes.first_strikes, 0, 1),
    "first_strike improved_first_strike": (probes.first_strikes, 1, 2),
    "frenzy": (frenzy, "edge", (0, 0)),
    "frenzy improved_frenzy": (frenzy, (0, 0), (2, 2)),
    "giant_killer": (probes.melee_damage(abilities=["monster"]), 4, 6),
    "hard_to_kill": (probes.dying_roll, -1, 0),
    "marksman": (probes.shot(), 0, 2),
    "nerves_of_steel": (wounded, -2, -1),
    "nerves_of_steel improved_nerves_of_steel": (wounded, -1, 0),
    "no_mercy": (probes.damage_rolls, [3], [3, 6]),
    "quick_draw": (roll("Anna: draw dagger; attack Boris", gear=["bow"]), -2, 0),
    "sweep": (sweep, "edge", (0,)),
    "sweep improved_sweep": (sweep, (0,), (2,)),
    "trademark_weapon": (roll(BLOW), 0, 1),
    "trademark_weapon improved_trademark_weapon": (roll(BLOW), 1, 2),
    "two_fisted": (roll(f"{BLOW}; attack Boris", gear=TWO_BLADES), -4, -2),
    "command": (probes.led_recovery("F2"), 0, 1),
    "command command_presence": (probes.led_recovery("X2"), 0, 1),
    "command inspire": (probes.led_recovery("F2"), 1, 2),
    "command hold_the_line": (probes.led_toughness, 5, 6),
    "command fervor": (probes.led_damage, 4, 5),
    "acrobat": (roll("Anna: trick agility Boris", dice=[1]), -1, 1),
    "healer": (roll("Anna: heal Boris", boris={"tier": "wild", "wounds": 1}), -1, 1),
    "strong_willed": (probes.wills, [4, 2], [6, 4]),
    "mage power_points": (probes.power_points, 9, 14),
    "mage new_power": (probes.powers_learnt, (3, 0), (4, 0)),
    "tough_as_nails": (figure("toughness"), 5, 6),
    "tough_as_nails improved_tough_as_nails": (figure("toughness"), 6, 7),
    "weapon_master": (figure("parry"), 5, 6),
    "weapon_master improved_weapon_master": (figure("parry"), 6, 7),
}


@pytest.mark.parametrize("key", CASES)
def test_without_and_with(key):
    probe, *expected = CASES[key]
    edges = key.split()
    assert [probe(edges=edges[:-1]), probe(edges=edges)] == expected


def test_every_edge_of_the_pack_has_a_case():
    assert set(PACK.edges) == {key.split()[-1] for key in CASES}


@pytest.mark.parametrize(
    ("edge", "probe", "plain"),
    [
        ("giant_killer", probes.melee_damage(), 4),
        ("arcane_resistance", probes.toughness_against("shoot Boris"), 5),
        ("marksman", probes.shot(order="Anna: move B3; shoot Boris"), 0),
        ("marksman", probes.shot(order="Anna: shoot Boris; move B3"), 0),
        ("acrobat", roll("Anna: trick smarts Boris"), 0),
        ("trademark_weapon", roll(f"{BLOW} off_hand", gear=TWO_BLADES), -2),
        ("two_fisted", roll("Anna: taunt Boris; attack Boris", gear=TWO_BLADES), -2),
    ],
)
def test_where_an_edge_gives_nothing(edge, probe, plain):
    assert probe(edges=[edge]) == plain


def test_standing_up_is_not_moving():
    rising = probes.shot(order="Anna: stand; shoot Boris")
    assert rising(edges=["marksman"], posture="prone") == 2


@pytest.mark.parametrize("deed", ["move B3", "cast flight at B4", "cast teleport at B4"])
def test_a_marksman_who_took_the_bonus_stays_put(deed):
    anna = ally(edges=["marksman"], gear=["bow"], spells=["flight", "teleport"])
    orders = "Anna: two; shoot Boris", f"Anna: {deed}"
    assert refusal([anna, foe("E2")], *orders) == "keeping_still"


def test_elan_counts_once_on_a_rerolled_soak():
    fighters = [ally(gear=["axe"]), foe(tier="wild", edges=["elan"])]
    answers, dice = ["Boris soak", "Boris reroll"], [5, 5, 6, 2]
    assert totals(trial(fighters, BLOW, dice=dice, answers=answers))[1:] == [4, 4]


def test_a_sweep_is_one_roll_against_friend_and_foe():
    fighters = [ally(edges=["sweep"]), foe(), ally("A2") | {"name": "Olga"}, foe("D2", "Gleb")]
    played = trial(fighters, "Anna: sweep", dice=[6, 2])
    assert (totals(played), played.told.count("town.damage")) == ([6], 2)
