"""Foundry VTT and savaged.us. The characters are invented, and model-labelled."""

import json

import pytest

from data.packs.stock import make_rules, stock_pack
from domain.core.say import BadInput
from domain.town.own_weapons import as_line
from domain.town.sheet import ATTRIBUTES
from saves.importers.town import read_json
from saves.importers.town.compendium import documents

RULES = make_rules(stock_pack("town"))


def actor(*items, name="Odo Sallow", **more):
    system = {"attributes": {one: {"die": {"sides": 6}} for one in ATTRIBUTES}}
    return {"name": name, "type": "npc", "system": system, "items": list(items), **more}


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": {"equipStatus": 3, **system}}


def strength(by, **more):
    change = {"key": "system.attributes.strength.die.sides", "mode": 2, "value": str(by)}
    return {"name": "Draught", "changes": [change], **more}


def one(data):
    (fighter,) = read_json(data, RULES).fighters
    return fighter


def test_weapons_keep_their_figures_and_the_packs_are_the_packs():
    fighter = one(
        actor(
            item("weapon", "Eel Fork", damage="@str+1d6x+1", ap=1, notes="Reach 2"),
            item("weapon", "Dart or Two", damage="@str+d4", range="2/4/8", quantity=6),
            item("weapon", "Sword, Short", damage="@str+d6"),
            item("weapon", "Net", damage="", range="3/6/12"),
            item("weapon", "Spare Maul", damage="@str+d10", equipStatus=0),
        )
    )
    assert fighter.kinds == ("short_sword",)
    assert list(map(as_line, fighter.sheet.arms)) == [
        "Eel Fork: Str+d6+1, AP 1, reach 2",
        "Dart or Two: Str+d4, range 2/4/8",
    ]
    assert "Unknown gear: Net" in fighter.notes
    assert "Not carried: Spare Maul" in fighter.notes


def test_a_swid_says_what_a_translated_thing_is():
    data = actor(
        item("skill", "Combat", swid="fighting", die={"sides": 10}),
        item("skill", "Athlétisme", swid="athletics", die={"sides": 8}),
        item("skill", "Foi", swid="faith", die={"sides": 6}),
        item("edge", "Grand blocage", swid="improved-block"),
        item("edge", "Arcanes", swid="arcane-background"),
        item("power", "Guérison", swid="healing"),
        item("ability", "Mort-vivant", swid="undead", description="Froid."),
        item("weapon", "Épée courte", swid="sword-short", damage="@str+d6"),
        item("armor", "Cotte", swid="chain-shirt", armor=3),
    )
    assert read_json(data, RULES).unknown == ((),)
    has = RULES.sheets.summary(one(data))
    assert has["skills"] == {"fighting": "d10", "climbing": "d8", "throwing": "d8", "prayer": "d6"}
    assert has["edges"] == ["block", "improved_block", "priest"]
    assert (has["gear"], has["armor"]) == (["short_sword", "chain"], 3)


@pytest.mark.parametrize(
    ("effect", "die"),
    [
        (strength(2, duration={"seconds": 60}), 6),
        (strength(2, duration={"turns": 1}), 6),
        (strength(2, statuses=["berserk"]), 6),
        (strength(2, duration={"rounds": None, "startRound": 3}), 8),
        (strength(-4), 4),
        (strength(-8), 4),
    ],
)
def test_only_lasting_effects_count_and_none_goes_below_d4(effect, die):
    fighter = one(actor(effects=[effect]))
    assert fighter.sheet.attributes["strength"] == die
    assert ("Passing effects: Draught" in fighter.notes) == (die == 6)


def test_a_die_below_d4_is_raised_with_a_warning():
    found = read_json(actor(item("skill", "Notice", die={"sides": 2})), RULES)
    assert found.fighters[0].sheet.skills == {"notice": 4}
    assert "statblock.lowest" in [told.id for told in found.warnings]


def test_a_compendium_is_read_as_it_last_stood():
    lines = [
        actor(name="Ash", _id="a"),
        actor(name="Birch", _id="b"),
        {"name": "Cart", "type": "vehicle", "_id": "c"},
        actor(name="Ash", _id="a", effects=[strength(2)]),
        {"$$deleted": True, "_id": "b"},
    ]
    text = "\r\n".join(map(json.dumps, lines))
    found = read_json(documents(text), RULES)
    assert [(one.name, one.sheet.die("strength")) for one in found.fighters] == [("Ash", 8)]
    assert found.warnings[-1].id == "statblock.bystanders"
    with pytest.raises(BadInput) as refused:
        documents(text[:-5])
    assert refused.value.why.args["line"] == 5


def test_savaged_weapons():
    weapons = [
        {"name": "Unarmed", "damage": "Str"},
        {"name": "Claws", "damage": "Str+d4", "range": "Melee", "ap": 2},
        {"name": "Wheel-lock", "profiles": [{"damage": "2d6+2", "range": "4/8/16"}]},
        {"name": "Battle Axe", "damage": "Str+d8", "range": "Melee"},
    ]
    attributes = [{"name": name, "value": "d8"} for name in ATTRIBUTES]
    fighter = one({"name": "Ives", "attributes": attributes, "weapons": weapons})
    assert fighter.kinds == ("battle_axe",)
    assert list(map(as_line, fighter.sheet.arms)) == [
        "Claws: Str+d4, AP 2, natural",
        "Wheel-lock: 2d6+2, range 4/8/16",
    ]
