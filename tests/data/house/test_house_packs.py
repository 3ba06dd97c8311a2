from dataclasses import replace

import pytest

from data.house.differences import differences
from data.house.packs import check_pack, house_pack, load_pack, write_starter
from data.packs.stock import RULE_SETS, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput, Words
from tests.support.house import full_starter, pack_of

STOCK = stock_pack("town")
ROWS = ["." * 12] * 11 + ["." * 11 + "#"]
YARD = f"""
maps.yard = {{ name = "Yard", rows = {ROWS} }}
[missions.m]
name = "M"
map = "yard"
"""
ZONES = YARD + 'zones = [["A1:C12"], ["J1:L12"]]\n'


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_stock_pack_passes_the_same_checks(rules):
    check_pack(stock_pack(rules))
    assert house_pack({"rules": rules}) == stock_pack(rules)


def test_a_change_needs_only_the_keys_that_differ():
    pack = pack_of("gear.rapier = { price = 0, effects = { pace = 1 } }\ngear.club.die = 4")
    effects = STOCK.gear["rapier"].effects | {"pace": 1}
    was = STOCK.gear["rapier"]
    assert pack.gear["rapier"] == replace(was, price=0, effects=effects, origin="house")
    assert pack.gear["club"] == STOCK.gear["club"]


def test_false_takes_a_key_away_but_sets_a_flag():
    pack = pack_of('gear.rapier.effects.parry = false\nlegend."=".climbable = false')
    assert (pack.gear["rapier"].effects, pack.legend["="].climbable) == ({}, False)


def test_a_plain_name_serves_both_languages():
    edge = pack_of('edges.grit = { name = "Grit", origin = "source" }').edges["grit"]
    assert (edge.name, edge.origin) == (Words("Grit", "Grit"), "house")


def test_a_table_can_be_replaced_whole():
    assert list(pack_of('replace = ["injuries"]\ninjuries.fine.name = "Fine"').injuries) == ["fine"]


def test_differences_give_old_and_new():
    pack = pack_of('awards.kill = 7\ngear.club.die = 6\nedges.grit.name = "G"')
    assert [(one.how, one.table, one.id, one.values) for one in differences(STOCK, pack)] == [
        ("changed", "awards", "", {"kill": (STOCK.awards["kill"], 7)}),
        ("changed", "gear", "club", {"die": (4, 6)}),
        ("added", "edges", "grit", {}),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_starter_loads_as_it_is_and_is_never_overwritten(tmp_path, language):
    write_starter(file := tmp_path / "ours.toml", "town", language)
    assert [one.table for one in differences(STOCK, load_pack(file))] == ["name"]
    file.write_text("mine")
    with pytest.raises(BadInput, match=r"house\.exists"):
        write_starter(file, "town", language)
    assert file.read_text() == "mine"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_starter_loads_with_every_example_as_notepad_saves_it(tmp_path, language, encoding):
    file = tmp_path / "ours.toml"
    file.write_bytes(full_starter(language).replace("\n", "\r\n").encode(encoding))
    pack = load_pack(file)
    assert list(pack.mishaps) == ["scorched", "only_smoke"]
    assert list(pack.injuries).index("chilled") == list(pack.injuries).index("recovered") - 1
    assert "improved_weapon_master" not in pack.edges


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("injuries.recovered.low = 7", "injuries: recovered: The table has a gap"),
        ("injuries.recovered.low = 5", 'overlaps "sore": both cover a total of 5'),
        ("injuries.dead.low = -3", "no row covers a total of -4"),
        ("injuries.hardened.high = 20", "no row covers a total of 21"),
        ("injuries.sore.low = false", "both cover a total of 0"),
        ('replace = ["injuries"]', "injuries: The table has a gap"),
        ('remove.mishaps = ["fizzle"]', "no row covers a total of 6"),
        ("mishaps.fizzle = { low = 7, high = 8 }", "No roll falls"),
        ('replace = ["gear"]', '"gear" is unknown'),
        ("edges.block.effects.pary = 1", '"parry"'),
        ('edges.block.needs.fihgting = "d8"', '"fighting"'),
        ("gear.club.prise = 1", '"price"'),
        ('gear.club.name.eng = "Club"', 'no key "eng"'),
        ('edge.x.name = "X"', '"edges"'),
        ('remove.gear = ["muskit"]', '"musket"'),
        ('gear.oar = { name = "Oar", kind = "melee", die = 6 }', 'oar: The key "price" is missing'),
        ('gear.oar = { name = "Oar", kind = "melee", price = 1 }', '"die" or "damage"'),
        ('gear.bow.damage = "2x6"', 'gear: bow: damage: "2x6" is not dice'),
        ('gear.bow.damage = "9d100"', "up to d20"),
        ("gear.bow.range = [9, 3, 1]", "rising order"),
        ("gear.bow.range = false", 'needs a "range"'),
        ("gear.club.die = 7", "die: This must be the sides"),
        ("gear.club.price = -1", "price: This must be from 0"),
        ("gear.club.price = true", "whole number"),
        ("economy.underdog_gap = 0", "must be from 1"),
        ("edges.block.effects.parry = 99999999999", "parry: This must be from"),
        ("economy.treasury = 5", "The ready warband costs"),
        ('edges.block.after = ["improved_block"]', "block -> improved_block -> block"),
        ('remove.skills = ["fighting"]', 'need "fighting"'),
        ("awards.kill = false", 'need "kill"'),
        ('figures.free_weapon = "bow"', "free_weapon"),
        ('economy.volunteer = "nobody"', "volunteer"),
        ('skills.parry = { name = "P", attribute = "agility" }', "another id"),
        ('options.soak.values = ["off"]', "engine's own"),
        ('profiles.x = { name = "X", price = 1, gear = ["leather", "chain"] }', "x: gear: chain"),
        ('profiles.drifter.skills.fighting = "d7"', "skills: fighting"),
        ('spells.bolt.boosts.range.not_with = ["exta"]', '"extra"'),
        ("spells.bolt.damage = false", '"damage" is missing'),
        ('gear.club.name = ""', "name is empty"),
        ('gear.club.name = "a\\u001b"', "control character"),
        ('edges."a b".name = "X"', "cannot be an id"),
        ('legend."ab".name = "X"', "cannot stand on a map"),
        ('maps.y = { name = "Y", rows = ["...", ".."] }', "maps: y: Row 2 is 2 long"),
        ('maps.y = { name = "Y", rows = ["..Я"] }', '"Я" at C1'),
        ('maps.y = { name = "Y", rows = ["' + "." * 201 + '"] }', "1 to 200"),
        ('maps.y = { name = "Y", rows = [' + '".",' * 201 + "] }", "at most 200"),
        ("".join(f'edges.e{n}.name = "E"\n' for n in range(501)), "at most 500"),
        ("factions.watch.warband = [" + '{profile="drifter",name="A"},' * 101 + "]", "most 100"),
        (YARD + 'zones = [["A1:A2"], ["J1:L12"]]', "zones #1: The zone has 2 open cells"),
        (YARD + 'zones = [["A1:C12"], ["J1:ZZ999"]]', "off the map, whose last cell is L12"),
        (YARD + 'zones = [["A1:C12"], ["C1:L12"]]', "overlap at C1"),
        (ZONES + 'objectives = [{ kind = "hold", at = ["M1"] }]', "objectives #1: M1 is off"),
        (ZONES + 'objectives = [{ kind = "hold", at = ["L12"] }]', "can stand"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_broken_pack_is_refused_with_file_entry_and_cause(tmp_path, text, told):
    file = tmp_path / "ours.toml"
    file.write_text(f'rules = "town"\n{text}', encoding="utf-8")
    with pytest.raises(BadInput) as refused:
        load_pack(file)
    assert told in Voice("en")(refused.value.why)
    assert Voice("ru")(refused.value.why).startswith(f"{file}: ")


def test_a_pack_for_another_rule_set_is_refused():
    with pytest.raises(BadInput) as refused:
        house_pack({"rules": "doors"}, "town")
    assert 'the campaign plays "War in a Small Town"' in Voice("en")(refused.value.why)
