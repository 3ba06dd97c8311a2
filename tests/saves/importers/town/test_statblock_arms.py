"""Gear and attacks in stat blocks. The characters are invented, and labelled by a model."""

import pytest

from data.packs.stock import make_rules, stock_pack
from domain.state.campaign import Match
from domain.town.own_weapons import MOST_ARMS, as_line
from saves.importers.found import Unknown
from saves.importers.matches import using
from saves.importers.town import read_text

RULES = make_rules(stock_pack("town"))
BLOCK = """Wenna Coll
Attributes: Agility d8, Smarts d6, Spirit d6, Strength d10, Vigor d8
Skills: Fighting d8, Shooting d6
Pace: 6; Parry: 7; Toughness: 8 (2)
"""


def read(lines):
    found = read_text(BLOCK + lines, RULES)
    (fighter,) = found.fighters
    return fighter, [one.text for one in found.unknown_of(0)]


def carried(fighter):
    return [*fighter.kinds, *(f"{one.name} {one.damage}" for one in fighter.sheet.arms)]


@pytest.mark.parametrize(
    ("gear", "has", "unknown"),
    [
        ("notched old battle-axe, axe handle", ["battle_axe"], ["axe handle"]),
        ("her father's rapier, bow string", ["rapier"], ["bow string"]),
        ("spear of the old watch, bag of mail", ["spear"], ["bag of mail"]),
        ("gold chain, tin plate, toy sword", [], ["gold chain", "tin plate", "toy sword"]),
        ("rusted chain (+2), dented buckler", ["chain", "buckler"], []),
        ("a suit of black plate armour", ["plate"], []),
        ("three throwing knives, staves", ["throwing_knife", "staff"], []),
        ("a brace of pistols, javelins x3, (2x) Knife", ["pistol", "javelin", "dagger"], []),
        ("purse of 3d6 pence, salve (heals 2d4)", [], ["purse of 3d6 pence", "salve (heals 2d4)"]),
        ("Dagger (Str+d4) Adze (Str+d6)", ["dagger", "Adze Str+d6"], []),
        ("sword and shield", ["long_sword", "shield"], []),
        ("flint and steel, and a sling", ["sling"], ["flint and steel"]),
        ("yew long bow with 20 arrows", ["long_bow"], []),
        ("bow (12/24/48, 2d6) and 20 arrows", ["bow"], ["20 arrows"]),
        ("halberd or flail", ["halberd"], []),
        ("maul (Str+d10) or sling", ["sling", "Maul Str+d10"], []),
        ("Axe (Str+d6)/Club (Str+d4)", ["axe"], []),
        ("Flail d10 (Str+d6), Unarmed d10 (Str)", ["flail"], []),
        ("Short Sword (d10+d6), cleaver (d6+Str)", ["short_sword", "Cleaver Str+d6"], []),
        ("dagger (Str+d4, Range 3/6/12)", ["dagger"], []),
        ("rapier (Str+d4 +1 Parry)", ["rapier"], []),
        ("runed long sword (Str+d8+2)", ["Runed long sword Str+d8+2"], []),
        ("dagger, maul (Str+d8)", ["dagger", "Maul Str+d8"], []),
        ("Axe, Great (Str+d10)", ["Axe, Great Str+d10"], []),
        ("blunderbuss (10/20/40, 1-3d6)", ["Blunderbuss 2d6"], []),
        (
            "yoke (Min Str d6), lute (Performance d8)",
            [],
            ["yoke (Min Str d6)", "lute (Performance d8)"],
        ),
        ("odd gun (40/20/10, 2d6)", [], ["odd gun (40/20/10, 2d6)"]),
        ("rusty\nshort sword, Long\nBow", ["short_sword", "long_bow"], []),
        (
            "\nPick: Str+d6, AP 1\nCrossbow: 15/30/60, 2d6, AP 2\nRope",
            ["crossbow", "Pick Str+d6"],
            ["Rope"],
        ),
        (
            "\n- Hook — Str+d4; Reach 1\n- Pistol — 5/10/20; 2d6+1; Reload 2",
            ["pistol", "Hook Str+d4"],
            [],
        ),
        ("\nSpear Str+d6\n\nScythe Str+d8", ["spear", "Scythe Str+d8"], []),
        ("ржавый короткий меч, ножны меча", ["short_sword"], ["ножны меча"]),
        ("меч стражника, точило для топора, цепь", ["long_sword"], ["точило для топора", "цепь"]),
        ("2 кинжала, копья, пять дротиков", ["dagger", "spear", "javelin"], []),
        ("боевые топоры, длинные луки", ["battle_axe", "long_bow"], []),
        ("клёпаная кожаная броня (+1), помятый щит", ["leather", "shield"], []),
        ("алебарда или кистень, кожаный кошель", ["halberd"], ["кожаный кошель"]),
        ("меч и щит", ["long_sword", "shield"], []),
        ("Секира к8 (Сила+к8), оглобля (Сил+к6)", ["battle_axe", "Оглобля Str+d6"], []),
        ("тяжёлый арбалет (15/30/60, урон 2к8, ББ 2)", ["Тяжёлый арбалет 2d8"], []),
        ("\nМушкет — 10/20/40; 2d8; 2 действия на перезарядку\nОгниво", ["musket"], ["Огниво"]),
    ],
)
def test_gear_as_players_list_it(gear, has, unknown):
    fighter, left = read(f"Gear: {gear}")
    assert (carried(fighter), left) == (has, unknown)
    figures = RULES.sheets.summary(fighter)
    assert [figures[one] for one in ("parry", "toughness", "armor")] == [7, 8, 2]


@pytest.mark.parametrize(
    ("printed", "line"),
    [
        ("pike (Str+d8, Reach 2, two hands)", "Pike: Str+d8, reach 2, two hands"),
        ("harpoon (Range 2/4/8, Damage Str+d8, AP 1)", "Harpoon: Str+d8, range 2/4/8, AP 1"),
        ("warhammer (Str+d6, AP 3)", "Warhammer: Str+d6, AP 3, like warhammer"),
        (
            "пищаль (дистанция 8/16/32, урон 2к10, перезарядка 3)",
            "Пищаль: 2d10, range 8/16/32, reload 3",
        ),
        ("bite (Str+d4)", "Bite: Str+d4, natural"),
    ],
)
def test_a_weapon_of_his_own_has_its_printed_figures(printed, line):
    assert list(map(as_line, read(f"Gear: {printed}")[0].sheet.arms)) == [line]


@pytest.mark.parametrize(
    ("abilities", "has", "unknown"),
    [
        ("• Tusks: Yellow and chipped, they do Str+d6 damage.", ["Tusks Str+d6"], 0),
        ("Horns: Str+d6; Kick: Str.", ["Horns Str+d6", "Kick Str"], 0),
        ("Beak (Damage: Str+d4), Talons (Str+d6), Flight", ["Beak Str+d4", "Talons Str+d6"], 1),
        ("\nSting Str+d4, AP 2\nWall Walker", ["Sting Str+d4"], 1),
        ("• Anvil Head — Strength + 1d8", ["Anvil Head Str+d8"], 0),
        ("• Bite: The swarm does 2d4 each round.", ["Bite 2d4"], 0),
        ("• Quills: Range 4/8/16, Damage 2d4.", ["Quills 2d4"], 0),
        ("• Spear: Str+d6, Reach 1.", ["spear"], 0),
        ("• Soot Breath: 2d10 in a cone.\n• Mending: It heals 1d6 at dawn.", [], 2),
        ("• Whistle: 2d6 rats come.\n• Dread: 1d4 rounds.", [], 2),
        ("• Bite: Str+d6. Claws Str+d4.", ["Bite Str+d6", "Claws Str+d4"], 0),
        ("• Two Heads: The left one bites (Str+d8).", ["Two Heads Str+d8"], 0),
        ("• Last Gasp: When it dies, all near it take 3d6.", [], 1),
        ("• Когти/клыки: наносят Сила+к6, ББ 1.", ["Когти/клыки Str+d6"], 0),
        ("• Яд: 2d6 урона через час.\n• Хвост — Сила+d4", ["Хвост Str+d4"], 1),
    ],
)
def test_attacks_among_abilities(abilities, has, unknown):
    fighter, left = read(f"Special Abilities: {abilities}")
    assert (carried(fighter), len(left)) == (has, unknown)
    assert all(one.is_natural for one in fighter.sheet.arms)


@pytest.mark.parametrize("above", ["", "Edges: Block\n", "Gear: rope\n\n"])
def test_an_attack_needs_no_label(above):
    assert carried(read(f"{above}• Mandibles: Str+d6.")[0]) == ["Mandibles Str+d6"]


@pytest.mark.parametrize(
    "label",
    [
        "Possessions:",
        "**Gear (on the mule):**",
        "Equipment [12 lb]\n",
        "Инвентарь:",
        "Вещи\n",
        "Melee Weapons:",
    ],
)
def test_labels_of_gear(label):
    fighter, left = read(f"Edges: Block\n{label} flail, sling")
    assert (carried(fighter), left) == (["flail", "sling"], [])


def test_everyday_words_are_not_labels():
    fighter, left = read("Special Abilities:\n• Extra attacks: club, when she\ncarries\none.")
    assert (carried(fighter), len(left)) == ([], 1)


def test_a_pair_is_two_for_one_who_fights_with_both():
    assert carried(read("Edges: Two-Fisted\nGear: two hatchets")[0]) == ["axe", "axe"]


def test_what_he_cannot_take_is_in_the_notes():
    tools = ", ".join(f"tool {letter} (Str+d4)" for letter in "abcdefghijklm")
    fighter, _ = read(f"Gear: halberd or flail, {tools}")
    assert len(fighter.sheet.arms) == MOST_ARMS
    assert "Not carried: flail; tool m" in fighter.notes


def test_what_is_unknown_is_listed_for_each_and_can_be_matched():
    lines = "Edges: Slippery\nHindrances: Peg Leg (Major)\nPowers: zap\nGear: 2 bolas - old\n\n"
    text = BLOCK.replace("Shooting", "Bowls") + lines + BLOCK
    wanted = {
        Unknown("skills", "Bowls"): "throwing",
        Unknown("edges", "Slippery"): "dodge",
        Unknown("hindrances", "Peg Leg (Major)"): "lame",
        Unknown("spells", "zap"): "bolt",
        Unknown("gear", "2 bolas - old"): "sling",
    }
    assert read_text(text, RULES).unknown == (tuple(wanted), ())
    with using(Match(table=one.kind, text=one.text, entry=to) for one, to in wanted.items()):
        found = read_text(text, RULES)
    has = RULES.sheets.summary(found.fighters[0])
    assert found.unknown == ((), ())
    assert all(entry in has[one.kind] for one, entry in wanted.items())
