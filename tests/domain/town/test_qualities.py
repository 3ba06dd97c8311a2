"""T13: gear, maimings, the undead, and edges that change a figure."""

import pytest

from tests.support.rolls import damage, totals
from tests.support.scenes import anna, boris, play, reserves


def figures(**keys):
    played = play([anna(**keys), boris()])
    her = played["Anna"]
    return {key: her[key] for key in ("pace", "parry", "toughness")} | {
        "bennies": played.battle.bennies[0]
    }


@pytest.mark.parametrize(
    ("kind", "ids", "change"),
    [
        ("gear", "rapier", {"parry": 1}),
        ("gear", "staff", {"parry": 1}),
        ("gear", "spear", {"parry": 1}),
        ("gear", "great_sword", {"parry": -1}),
        ("gear", "axe rapier", {}),
        ("gear", "axe buckler", {"parry": 1}),
        ("gear", "axe shield leather", {"parry": 1, "toughness": 1}),
        ("gear", "chain", {"toughness": 2}),
        ("gear", "plate", {"toughness": 3}),
        ("hindrances", "lame", {"pace": -2}),
        ("abilities", "undead", {"toughness": 2}),
        ("edges", "brawny", {"toughness": 1}),
        ("edges", "fleet_footed", {"pace": 2}),
        ("edges", "luck", {"bennies": 1}),
        ("edges", "luck improved_luck", {"bennies": 2}),
        ("edges", "block", {"parry": 1}),
        ("edges", "block improved_block", {"parry": 2}),
        ("edges", "acrobat", {"parry": 1}),
        ("edges", "tough_as_nails improved_tough_as_nails", {"toughness": 2}),
        ("edges", "weapon_master improved_weapon_master", {"parry": 2}),
    ],
)
def test_what_changes_a_figure(kind, ids, change):
    plain = {"pace": 6, "parry": 6, "toughness": 5, "bennies": 3}
    assert figures(**{kind: ids.split()}) == {k: v + change.get(k, 0) for k, v in plain.items()}


@pytest.mark.parametrize(
    ("weapon", "die"),
    [
        *[(weapon, 4) for weapon in ("dagger", "club", "rapier", "staff")],
        *[(weapon, 6) for weapon in ("short_sword", "axe", "flail", "warhammer", "spear")],
        *[(weapon, 8) for weapon in ("long_sword", "battle_axe", "halberd")],
        ("great_sword", 10),
    ],
)
def test_a_melee_weapon_aces_on_its_own_die(weapon, die):
    strong = anna(gear=[weapon], attributes={"strength": "d12"})
    played = play([strong, boris()], "Anna: attack Boris", dice=[5, 2, 1, die, 1])
    assert damage(played) == [(die + 2, 5)]


@pytest.mark.parametrize(
    ("keys", "face", "furthest", "beyond"),
    [({"hindrances": ["lame"]}, 4, "J2", "K2"), ({"edges": ["fleet_footed"]}, 10, "T2", "U2")],
)
def test_the_running_die(keys, face, furthest, beyond):
    fighters = [anna(**keys), boris("Z9")]
    assert play(fighters, f"Anna: run {furthest}", dice=[face])["Anna"]["at"] == furthest
    stopped = play(fighters, f"Anna: run {beyond}", refused=1)
    assert stopped.refusal.id == "town.no.too_far"


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ({"abilities": ["undead"]}, 4),
        ({"edges": ["nerves_of_steel"]}, 3),
        ({"edges": ["nerves_of_steel", "improved_nerves_of_steel"]}, 4),
    ],
)
def test_ignoring_wounds(keys, total):
    played = play([anna(wounds=2, **keys), boris()], "Anna: attack Boris", dice=[4, 2])
    assert totals(played) == [total]


@pytest.mark.parametrize("keys", [{"abilities": ["undead"]}, {"edges": ["combat_reflexes"]}])
def test_a_bonus_to_recover(keys):
    assert totals(play([anna(), *reserves(), boris(shaken=True, **keys)], "end", dice=[2])) == [4]
