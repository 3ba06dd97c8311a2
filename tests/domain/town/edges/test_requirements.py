"""T13, T9: what each edge needs, and which of them Warrior's Gift can give."""

import pytest

from tests.support.trials import PACK, cast_refusal

# An improved edge also needs its plain one.
RANKS = {
    "seasoned": "block combat_reflexes counterattack dodge frenzy marksman no_mercy inspire"
    " hold_the_line",
    "veteran": "improved_block improved_counterattack improved_dodge improved_frenzy giant_killer"
    " improved_sweep improved_trademark_weapon fervor",
    "warrior": "improved_first_strike",
    "legend": "tough_as_nails improved_tough_as_nails weapon_master improved_weapon_master",
}
NEEDS = {
    "agility d6": "fleet_footed",
    "agility d8": "ambidextrous dodge extraction first_strike quick_draw two_fisted acrobat",
    "smarts d6": "command",
    "smarts d8": "hold_the_line",
    "spirit d6": "brave",
    "spirit d8": "arcane_resistance elan hard_to_kill fervor healer",
    "strength d6": "brawny acrobat",
    "strength d8": "sweep",
    "vigor d6": "brawny",
    "vigor d8": "nerves_of_steel",
    "fighting d8": "block counterattack sweep",
    "fighting d10": "frenzy",
    "fighting d12": "weapon_master",
    "intimidation d6": "strong_willed",
    "taunt d6": "strong_willed",
    "after command": "command_presence inspire hold_the_line fervor",
    "after mage": "power_points new_power",
    "after priest": "new_power",
}


def listed_under(table, edge):
    return {heading for heading, edges in table.items() if edge in edges.split()}


@pytest.mark.parametrize("key", PACK.edges)
def test_rank_and_needs(key):
    edge, needs = PACK.edges[key], listed_under(NEEDS, key)
    if key.startswith("improved_"):
        needs.add(f"after {key.removeprefix('improved_')}")
    found = {f"{trait} {die}" for trait, die in edge.needs.items()}
    found |= {f"after {earlier}" for earlier in (*edge.after, edge.improves) if earlier}
    assert ({edge.rank}, found) == (listed_under(RANKS, key) or {"novice"}, needs)


def test_a_gift_is_any_edge_from_block_to_two_fisted():
    keys = list(PACK.edges)
    combat = keys[keys.index("block") : keys.index("two_fisted") + 1]
    assert [key for key, edge in PACK.edges.items() if edge.combat] == combat
    assert [key for key in combat if cast_refusal(f"warriors_gift +{key} at Mira")] == []
