import csv
import io
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.core.table import quiet_table
from domain.state.campaign import Campaign, Warband
from domain.town.own_weapons import from_line
from saves.exporters.cards import cards
from saves.exporters.csv_roster import csv_roster, excel_roster
from saves.exporters.markup import MARKUPS
from saves.exporters.roster import roster
from saves.exporters.xlsx_roster import xlsx_roster
from saves.importers.reading import read

TOWN, DOORS = (make_rules(stock_pack(one)) for one in ("town", "doors"))
BAND = Warband(id=1, name="=Band")
CONVERTED = ["1-2", "007", "3 March", "12 мая", "TRUE", "1e5", "5%", "10:30", "1,5"]
TEXTS = [*CONVERTED, "=1+1", "'=1", "@a;=b", '"Red" Anna', "**Anna**", "-5", "\u200bx", "#N/A"]


def exported(write, fighters, rules, language="en"):
    own = tuple(replace(one, warband=1) for one in fighters)
    campaign = Campaign(name="C", rules=rules.pack.rules, warbands=(BAND,), fighters=own)
    return write(campaign, rules, [1], Voice(language, rules.pack.name_of))


def witch():
    one = TOWN.sheets.from_form({"spells": tuple(TOWN.pack.spells)[:2]})
    first, second = one.sheet.spells
    looks = {first: next(iter(TOWN.pack.spells[first].trappings)), second: "moths; grey: many"}
    lines = ("=Bite: Str+d8, AP 1, natural", "Gun: old; long: 2d6+1, 5/10/20, reload 2")
    sheet = replace(one.sheet, trappings=looks, arms=tuple(map(from_line, lines)))
    return replace(one, name="Witch", sheet=sheet, notes="- one\n=two")


def monsters():
    odd = [{"hit_dice": "1-1", "armor_class": "-1", "morale": "12", "tests_morale": "yes"}]
    odd += [{"hit_dice": "1/2", "range": "5/10/15", "damage": "2d4-1"}]
    return [replace(DOORS.sheets.from_form({"class": "monster"} | one), name="Odd") for one in odd]


@pytest.mark.parametrize("write", [csv_roster, excel_roster, xlsx_roster])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", [TOWN, DOORS], ids=["town", "doors"])
def test_everyone_comes_back_whole(write, language, rules):
    stock = [rules.sheets.recruit(one, one, quiet_table()) for one in list(rules.pack.profiles)[:3]]
    named = [replace(stock[0], name=text, notes=text) for text in TEXTS]
    fighters = [*stock, *named, *([witch()] if rules is TOWN else monsters())]
    made = exported(write, fighters, rules, language)
    found = read(made if isinstance(made, bytes) else made.encode(), "roster", rules)
    assert (list(found.fighters), found.warnings) == (fighters, ())


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("ru", ";")])
def test_excel_finds_no_date_and_no_formula_in_its_csv(language, separator):
    fighters = [*monsters(), *(replace(monsters()[0], name=text) for text in TEXTS)]
    text = exported(excel_roster, fighters, DOORS, language)
    rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    cells = {cell for row in rows for cell in row}
    assert text.startswith("\ufeff")
    assert {len(row) for row in rows} == {len(rows[0])} != {1}
    assert {f"\u200b{one}" for one in (*CONVERTED, "1-1", "1/2", "5/10/15")} <= cells
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-1", "-5"}


def test_the_workbook_has_text_cells_a_frozen_header_and_widths():
    sheet = load_workbook(io.BytesIO(exported(xlsx_roster, monsters(), DOORS))).active
    cells = {cell.value: cell for row in sheet.rows for cell in row}
    for text in ("1-1", "1/2", "=Band"):
        assert (cells[text].data_type, cells[text].number_format) == ("s", "@")
    assert sheet.freeze_panes == "B2"
    assert all(
        sheet.column_dimensions[one.column_letter].width > len(one.value) for one in sheet[1]
    )


def test_a_column_appears_only_when_somebody_fills_it():
    def header(fighter, rules):
        return exported(csv_roster, [fighter], rules).splitlines()[0]

    plain = header(TOWN.sheets.from_form({}), TOWN)
    assert plain.endswith("Benched,Notes")
    assert header(witch(), TOWN) == f"{plain},Own weapons,Trappings"
    assert header(DOORS.sheets.from_form({}), DOORS).endswith(
        "Damage,Attacks,Gear,Profile,Battles,Kills,Battles to miss,Benched,Notes"
    )


def test_own_weapons_and_trappings_are_in_what_is_read_by_eye():
    def printed(campaign, rules, _, voice):
        return cards(campaign, rules, [BAND], voice)

    def posted(campaign, rules, _, voice):
        return roster(campaign, rules, [BAND], voice, MARKUPS["text"])

    for write in (printed, posted):
        text = exported(write, [witch()], TOWN)
        assert [one for one in ("moths; grey",) if one not in text] == []


def test_long_notes_are_inside_their_fighters_card():
    def printed(campaign, rules, _, voice):
        return cards(campaign, rules, [BAND], voice)

    fighters = [replace(witch(), name=f"N{n}", notes=f"note{n} " * n) for n in (1, 900, 2)]
    articles = exported(printed, fighters, TOWN).split("</article>")[:-1]
    counts = [(one.count("note900"), ">N900<" in one) for one in articles]
    assert sorted(counts) == [(0, False), (0, False), (900, True)]
