import textwrap
from itertools import permutations
from random import Random

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput
from saves.importers.reading import read_pasted

RULES = make_rules(stock_pack("doors"))


def figures(text):
    return [
        vars(one.sheet) | RULES.sheets.summary(one) | {"notes": one.notes, "xp": one.xp}
        for one in read_pasted(text, RULES).fighters
    ]


def brief(text):
    return [
        (one["name"], one["armor_class"], one["hit_dice"], one["move"]) for one in figures(text)
    ]


@pytest.mark.parametrize(
    ("field", "key", "value"),
    [
        *[(ac, "armor_class", 8) for ac in ("AC 8 [11]", "AC: 11 [8]", "ac8", "КБ — 8", "AC 11")],
        *[(f"AC {minus}2", "armor_class", -2) for minus in "-–−—"],
        *[(f"HD {hd}", "hit_dice", "1/2") for hd in ("½", "1/2", "1d4", "1/4", "1hp", "1-4 hp")],
        *[(f"HD {hd}", "hit_dice", "3") for hd in ("3*", "3**", "3d8", "3к8", "3-7", "3 (9hp)")],
        *[(f"HD {hd}", "hit_dice", "3+1") for hd in ("3 + 1", "3d8+1", "3*+1", "3+1*")],
        *[(hp, "hit_points", 9) for hp in ("HD 2 (hp 9)", "HD 2, 9 hp", "HD 2 HP 9", "ОЗ 9, 4")],
        *[(f"MV {mv}", "move", 9) for mv in ("90' (30')", '9"', "9", "90 (30)", "90 ft", "27 м")],
        ("MV 30 (10)", "move", 3),
        ("Mv 30''", "move", 30),
        ("#AT 3", "attacks", 3),
        ("Att 2 × claw (1d3), 1 × bite (1d6)", "attacks", 3),
        ("Atk 2 claws (1d3) or 1 tail (2d6), regenerates", "attacks", 2),
        ("#AT 3/2", "attacks", 1),
        ("Atk club (1d6+1)", "damage", "1d6+1"),
        ("D 2-7", "damage", "1d6+1"),
        ("Урон 2-8", "damage", "2d4"),
        ("Атака 1 × алебарда (1к10)", "gear", ["halberd"]),
        ("ML 12", "tests_morale", False),
        ("Morale: 7", "tests_morale", True),
        ("Save As: Fighter 3", "class", "monster"),
    ],
)
def test_a_field_as_the_editions_print_it(field, key, value):
    others = [
        one for one in ("AC 5", "HD 2") if key != {"A": "armor_class", "H": "hit_dice"}[one[0]]
    ]
    others = [one for one in others if not field.startswith(one[:2])]
    (read,) = figures(f"Beast: {', '.join([field, *others, 'Move 6'])}")
    assert (read["name"], read[key]) == ("Beast", value)


@pytest.mark.parametrize("separator", [", ", "; ", " ", " | ", "\n", "\t", ". ", " / "])
def test_any_order_and_separator(separator):
    for order in permutations(["AC 6", "HD 1+1", "Atk spear (1d6)", "MV 90'"]):
        fields = separator.join(order)
        text = f"Orc: {fields}\nOld Troll: {separator.join(reversed(order))}"
        assert brief(text) == [("Orc", 6, "1+1", 9), ("Old Troll", 6, "1+1", 9)], text


def test_a_line_may_wrap_anywhere():
    lines = [
        "Imp: AC 8 [11], HD 1–1 (2hp), Att 1 × rusty fork (1d4 or by weapon), MV 90' (30'), AL C",
        '2d4 Rats, AC 7, HD 1/2, #AT 1, D 1-3, Mv 12"',
    ]
    for width in range(12, 90):
        text = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
        assert brief(text) == [("Imp", 8, "1-1", 9), ("Rats", 7, "1/2", 12)], text


@pytest.mark.parametrize(
    "text",
    [
        "Orc: AC 6, HD 1, MV 9. Attack Dog: AC 7, HD 2, MV 15.",
        "3 Orc (AC 6, HD 1, MV 9)\nAttack Dog, AC 7, HD 2, MV 15",
        "## Orc\nUgly.\n\n**AC** 6 **HD** 1 **MV** 9\n\n## Attack Dog\nAC 7, HD 2, MV 15",
        "- Orc (2d4) - AC-6, HD-1, MV-9\n\nUnlit, AC 4.\n\n- Attack Dog: HD 2; MV 15; AC 7",
    ],
)
def test_names_are_found_in_any_layout(text):
    assert brief(text) == [("Orc", 6, "1", 9), ("Attack Dog", 7, "2", 15)]


@pytest.mark.parametrize(
    "text",
    [
        "Ratmir, Fighter 3: AC 4, hp 17",
        "Ratmir (F3): AC 4, hp 17",
        "Ratmir (3rd-level fighter) AC 4 HP 17",
        "Ratmir: AC 4; hp 17; Level 3; Class: Fighter",
        "Ratmir, воин 3-го уровня: КБ 4, ОЗ 17",
    ],
)
def test_a_character_has_a_class_and_its_experience(text):
    (read,) = figures(text)
    xp = RULES.pack.classes["fighter"].levels[2].xp
    keys = ("name", "class", "level", "hit_points", "armor_class", "xp", "tests_morale")
    assert [read[key] for key in keys] == ["Ratmir", "fighter", 3, 17, 4, xp, False]


def test_gear_that_explains_the_printed_figures_is_not_counted_twice():
    found = read_pasted(
        "Zlata, Cleric 2: AC 4, hp 9, MV 12, Str 15, Gear: mace, mail, shield", RULES
    )
    (zlata,) = found.fighters
    assert (zlata.kinds, zlata.notes, found.warnings) == (("mace", "mail", "shield"), "", ())
    assert (zlata.sheet.armor_class, zlata.sheet.abilities["strength"]) == (None, 15)
    assert figures("Zlata, Cleric 2: AC 2, Gear: mail")[0]["armor_class"] == 2


def test_what_is_assumed_or_unused_is_told():
    found = read_pasted(
        "Level two.\n\n2-7 Newts: AC 7, HD 2, MV 6 (swim 18), AL N\n\nSlimy.", RULES
    )
    (newt,) = found.fighters
    assert newt.sheet.hit_points == 7
    assert newt.notes == "Level two; 2-7 Newts; MV 6 (swim 18); AL N; Slimy"
    assert [one.id for one in found.warnings] == ["statline.average", "statline.noted"]


@pytest.mark.parametrize("field", ["HD 99, AC 5", "HD 1, AC -40", "HD 1, hp 0", "HD 1, MV 900'"])
def test_an_impossible_figure_is_refused_with_its_line(field):
    with pytest.raises(BadInput) as refused:
        read_pasted(f"Orc: AC 6, HD 1\nOddity: {field}", RULES)
    assert (refused.value.why.id, refused.value.why.args["line"]) == ("statline.bad_figure", 2)


def test_any_text_is_read_or_refused_in_words():
    pieces = [
        *"()[]:,;-–½/'\"×\n\n\x00²٣",
        "\n\n",
        "Orc",
        "Fighter",
        "F3",
        "1d6",
        "0d0",
        "9-1",
        "9" * 30,
    ]
    labels = [
        "AC",
        "HD",
        "hp",
        "MV",
        "Att",
        "D",
        "ML",
        "Level",
        "Class:",
        "Gear:",
        "Str",
        "XP",
        "КЗ",
    ]
    pieces += [*labels, *(f"{one} {n}" for one in labels for n in (1, 3, 12)), "0", "plate"]
    random, read = Random(1), 0
    for _ in range(400):
        text = random.choice(["", " ", " ", ", "]).join(random.choices(pieces, k=14))
        try:
            found = read_pasted(text, RULES)
        except BadInput as problem:
            assert Voice("ru")(problem.why)
        else:
            read += 1
            Voice("ru").value(found.warnings)
            assert all(RULES.sheets.card(one) and one.name for one in found.fighters)
    assert read > 40
