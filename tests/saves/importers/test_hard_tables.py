"""Tables as people lay them out. The cases are model-labelled."""

import io

import pytest
from openpyxl import Workbook

from data.packs.stock import make_rules, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput
from domain.state.campaign import Match
from saves.importers.found import Unknown
from saves.importers.matches import using
from saves.importers.reading import read

TOWN, DOORS = (make_rules(stock_pack(one)) for one in ("town", "doors"))
VOICE = Voice("en", TOWN.pack.name_of)


def found(content, rules=TOWN):
    return read(content.encode() if isinstance(content, str) else content, "table", rules)


def told(result):
    return " ".join(map(VOICE, result.warnings))


def facts(content, *keys, rules=TOWN):
    summaries = map(rules.sheets.summary, found(content, rules).fighters)
    return [tuple(one[key] for key in keys) for one in summaries]


def workbook(rows, merged="", **hidden):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for span in merged.split():
        book.active.merged_cells.add(span)
    for state, others in hidden.items():
        sheet = book.create_sheet(state, 0)
        sheet.sheet_state = state
        for row in others:
            sheet.append(row)
    book.active = len(hidden)
    book.save(file)
    return file.getvalue()


def test_a_header_of_two_rows_and_a_die_merged_across():
    rows = [
        ["Ночная стража"],
        ["Имя", "Характеристики", None, "Опыт", "Снаряжение"],
        [None, "Ловкость", "Сила"],
        ["Герои"],
        ["Ян", "к8", None, 5, "копьё", "кинжал"],
        ["Оля", "к4", "к10", None, "топор"],
        ["Итого", None, None, 10],
    ]
    merged = "A1:F1 A2:A3 B2:C2 E2:F3 A4:F4 B5:C5 D5:D6 E6:F6 A7:C7"
    yan, olya = found(workbook(rows, merged)).fighters
    assert (yan.sheet.attributes["strength"], yan.kinds) == (8, ("spear", "dagger"))
    assert (olya.sheet.attributes["strength"], olya.xp, olya.kinds) == (10, 5, ("axe",))


def test_rows_under_one_merged_name_are_one_fighter_unless_their_figures_differ():
    rows = [["Name", "Vigor", "Gear"], ["Ann", "d8", "spear"], [None, None, "dagger"]]
    rows += [["Guard", "d6", "axe"], [None, "d4"]]
    assert facts(workbook(rows, "A2:A3 B2:B3 A4:A5 C4:C5"), "name", "gear") == [
        ("Ann", ["spear", "dagger"]),
        *[("Guard", ["axe"])] * 2,
    ]


def test_a_merge_of_billions_of_cells_costs_no_more_than_the_rows():
    raw = workbook([["Name", "XP"], ["Ann", 5], ["Bob"]], "B2:XFD1048576")
    assert facts(raw, "name", "xp") == [("Ann", 5), ("Bob", 5)]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_left_out_and_named(state):
    result = found(
        workbook([["Name", "XP"], ["Ann", 5]], **{state: [["Name", "XP"], ["Old", "?"]]})
    )
    assert [one.name for one in result.fighters] == ["Ann"]
    assert f'"{state}" is hidden' in told(result)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *[(f"{mark}Anna{mark}", "Anna") for mark in ("**", "*", "__", "_", "***", "`")],
        ("**_Анна_** Рыжая", "Анна Рыжая"),
        ("[Anna](https://example.org/anna)", "Anna"),
        ("[[Anna]]", "Anna"),
        (r"Anna \| Bell\*", "Anna | Bell*"),
        ('"Red', '"Red'),
        ("big_bad_wolf", "big_bad_wolf"),
    ],
)
def test_a_markdown_cell_reads_as_it_is_shown(written, name):
    table = f"| **Name** | XP | Gear |\n|:--|--:|---|\n| {written} | **5** | spear<br>*axe* |\n"
    assert facts(table, "name", "xp", "gear") == [(name, 5, ["spear", "axe"])]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("name", ['"Red" Anna', 'Анна "Рыжая"', '"Red" "Hot" Anna', '"A, b; c" D'])
def test_a_nickname_keeps_its_quotes(name, separator):
    table = f'Name{separator}XP\n{name}{separator}5\n"""Big"" Bob"{separator}"0"\n'
    assert facts(table, "name", "xp") == [(name, 5), ('"Big" Bob', 0)]


@pytest.mark.parametrize(("word", "warns"), [("n/a", 1), ("Н/Д", 1), ("none", 1), ("-", 0)])
def test_a_word_in_place_of_a_number_is_told(word, warns):
    assert (
        told(found(f"Name,XP\nAnn,{word}")).count("is not a number, so XP is taken as 0") == warns
    )


def test_what_is_unknown_is_listed_for_each_fighter_and_can_be_matched():
    table = "Name,XP,Edges,Skills,Eyes\nAnn,0,Hulking,Juggling d6,grey\nBob,0,Brawny,,"
    listed = (Unknown("other", "Eyes: grey"), Unknown("edges", "Hulking"))
    assert found(table).unknown == ((*listed, Unknown("skills", "Juggling")), ())
    line = "Guard: AC 9, HD 1, hp 4, MV 12, Gear: pigsticker"
    assert found(line, DOORS).unknown == ((Unknown("gear", "pigsticker"),),)
    with using([Match(table="gear", text="Pigsticker", entry="spear")]):
        assert facts(line, "gear", rules=DOORS) == [(["spear"],)]


def test_weapons_in_a_table_are_read_as_in_a_stat_block():
    gear = "rusty spear; Kusarigama (Str+d6, reach 1); crossbow (2d8); healing potion (2d4)"
    (ann,) = found(f'Name,XP,Gear,Abilities\nAnn,0,"{gear}",Укус: Сила+к8').fighters
    arms = [(one.name, one.damage, one.reach) for one in ann.sheet.arms]
    assert arms == [("Kusarigama", "Str+d6", 1), ("Crossbow", "2d8", 0), ("Укус", "Str+d8", 0)]
    assert (ann.kinds, ann.notes) == (("spear",), "Gear: rusty spear\nGear: healing potion (2d4)")


@pytest.mark.parametrize("above", ["Monsters:\n", "Chapter one\n\n", "They smell.\n"])
@pytest.mark.parametrize("name", ["Special Guard", "Guard, Night"])
def test_the_name_is_the_nearest_line_that_is_no_field(above, name):
    assert facts(f"{above}{name}\nHaunt: gates\nAC: 6\nHD: 1", "name", rules=DOORS) == [(name,)]


FIGURES = ("name", "armor_class", "hit_dice", "move", "attacks", "damage", "morale")


@pytest.mark.parametrize(
    "text",
    [
        "Выпь: ВКД 13, КЖ 2+1, ОЖ 9, Ат 2, Ур 1к4, Скор 90', МР 7",
        "Выпь: AAC 13, HD 2+1, Att 2 × beak (1d4), MV 9, ML 7",
        "Выпь: AAC 12, AC 6, HD 2+1, Att 2 × beak (1d4), MV 9, ML 7",
        "ВыпьArmor Class: 6Hit Dice: 2+1Move: 90'Attacks: 2 beaksDamage: 1D4AL: CEMorale: 7",
        "Выпь\nКБ: 6КЗ: 2+1СД: 90'Атаки: 2 клюваУрон: 1-4БД: 7",
        "Выпь\nHabitat: reeds\nSIZE: S\nAC: 6\nHD: 2+1\nMove: 9\n#AT: 2\nDmg: 1-4\nML: 7",
        "Выпь\nГде живёт:\nКамыши\nКБ:\n6\nКЗ:\n2+1\nСД:\n9\nАтаки:\n2\nУрон:\n1к4\nБД:\n7",
        "Существо;ВКБ;КЗ;СД;Атаки;Урон;БД;Опыт\nВыпь;13;2+1*;90' (30');2 клюва;1-4;7;25",
        "|Beast|AC|HD|MV|#AT|Dam|ML|\n|-|-|-|-|-|-|-|\n|**Выпь**|6 [13]|2+1**|90|2|1d4/1d4|7|",
        "Name,Monster,AC,HD,MV,Atk,Dam,Morale\nВыпь,Bittern,6,2+1,9,2,d4,7",
        "Имя,Класс,КБ,КЗ,СД,Атаки,Урон,Боевой дух\nВыпь,monster,6,2+1,9,2,d4,7",
    ],
)
def test_one_creature_however_it_is_printed(text):
    assert facts(text, *FIGURES, rules=DOORS) == [("Выпь", 6, "2+1", 9, 2, "1d4", 7)]


def test_a_monster_keeps_his_whole_name_and_his_prize_is_not_his_xp():
    (rat,) = found("Monster,HD,AC,XP\n2 Tails (giant),1/2,7,5", DOORS).fighters
    assert (rat.name, rat.xp, rat.notes) == ("2 Tails (giant)", 0, "XP: 5")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *[(f"Rat,{date},7", "is a date") for date in ("2-Jan", "01.фев", "2024-01-02 00:00:00")],
        ("Rat,99,7", "line 2: Hit dice must be from 1 to 30"),
        (",1,7", "line 2: The fighter has no name"),
    ],
)
def test_a_broken_monster_is_named_with_his_place(row, cause):
    with pytest.raises(BadInput) as raised:
        found(f"Monster,HD,AC\n{row}", DOORS)
    assert cause in VOICE(raised.value.why)
