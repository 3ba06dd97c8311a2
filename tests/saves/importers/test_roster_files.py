import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from data.packs.stock import make_rules, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput
from saves.importers.reading import read
from saves.importers.spreadsheets import MOST_BYTES

RULES = make_rules(stock_pack("town"))
VOICE = Voice("en", RULES.pack.name_of)
HEAD = "name,xp,agility,smarts,spirit,strength,vigor,fighting,edges\n"
ROW = "Ян,10,d8,d6,d6,d6,d6,,Brawny\n"
CLEAN = HEAD + ROW


def found(content):
    return read(content.encode() if isinstance(content, str) else content, "roster", RULES)


def complaint(content):
    with pytest.raises(BadInput) as raised:
        found(content)
    return VOICE(raised.value.why)


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(one) for one in ("utf-8-sig", "utf-16", "utf-16-le", "cp1251")),
        *(CLEAN.replace(",", one) for one in (";", "\t", ", ", ",,")),
        *(CLEAN.replace("d8", one) for one in ("D8", "к8", "Д8", "8", "8.0", '"8,0"')),
        CLEAN.replace("10", "1.0E+01"),
        CLEAN.replace("Ян", "\x1b[32mЯн\x1b[0m"),
        f"```csv\n{CLEAN}```\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        'The "Best, band\n\n,,,\n' + HEAD + "\n,,\n" + HEAD + ROW,
        CLEAN.replace(",,", ",-,").replace("\n", "\r"),
        "ИМЯ,Опыт,Лов,Sma,Характер (к),Str,Vigour,Драка,Черты\n" + ROW,
        HEAD.replace("\n", ",notes,gear\n") + ROW,
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    assert found(content) == found(CLEAN)
    assert found(content).fighters[0].sheet.attributes["agility"] == 8


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (CLEAN.replace("d8", "d7"), 'line 2, column "agility": "d7" is not a die'),
        (CLEAN.replace("10", "1.000"), 'line 2, column "xp": "1.000" is not a whole number'),
        (CLEAN.replace("Brawny", "Brawny,Block"), "line 2: The row has more cells"),
        (CLEAN.replace("Brawny", '"Brawny') + ROW, "line 2: A quotation mark"),
        (CLEAN.replace("Ян", ""), "line 2: The fighter has no name"),
        (CLEAN.replace("fighting", "Agi"), 'line 1, column "Agi": Another column'),
        (CLEAN.replace("name", "who"), "line 1: The header has no Name"),
        ("name,tier\nBob,boss", '"boss" is unknown. Choose from: Extra'),
        (HEAD, "no fighter under the header"),
        ('{\n"name": "Bo', "line 2: The JSON is cut off"),
        ('{"a": 1,,\n"b": 2}', "line 1, column 9: This is not valid JSON"),
        (b"PK\x03\x04 and no more", "damaged"),
        (" \n", "no text"),
    ],
)
def test_what_is_broken_is_named_with_its_place(content, told):
    assert told in complaint(content)


def test_what_is_unknown_goes_to_the_notes_with_a_warning():
    result = found(HEAD.replace("\n", ",Eyes\n") + ROW.replace("\n", "; Juggler,grey\nTotal,10"))
    assert result.fighters[0].notes == "Eyes: grey\nedges: Juggler"
    column, item, total = map(VOICE, result.warnings)
    assert ("Eyes" in column, "Juggler" in item, "line 3" in total) == (True, True, True)


def test_a_remark_beside_a_known_name_is_not_lost():
    (fighter,) = found("name,xp,gear\nAnna,0,dagger (silver; old); spear").fighters
    assert (fighter.kinds, fighter.notes) == (("dagger", "spear"), "gear: dagger (silver; old)")


def test_printed_figures_are_kept_and_missing_attributes_are_told():
    result = found("Имя;Шаг;Защита;Стойкость;Навыки\nЯн;7;9;11 (2);Драка к8, Notice d4")
    summary = RULES.sheets.summary(result.fighters[0])
    assert [summary[key] for key in ("pace", "parry", "toughness", "armor")] == [7, 9, 11, 2]
    assert summary["skills"] == {"fighting": "d8", "notice": "d4"}
    assert "Agility d6" in VOICE(result.warnings[0])


def test_points_count_as_spent_unless_a_column_says_otherwise():
    fighters = found("name,xp,points spent\nAnna,15,\nBoris,15,1").fighters
    assert [RULES.careers.points(one) for one in fighters] == [0, 2]


def test_every_sheet_with_a_header_is_read():
    one, two = [["Name", "XP"], ["Anna", 5]], [["Title"], [None, "XP", "Name"], [None, 0, "Boris"]]
    result = found(workbook(One=one, Prices=[["bread", 2]], Two=two))
    assert [(one.name, one.xp) for one in result.fighters] == [("Anna", 5), ("Boris", 0)]
    assert "Prices" in VOICE(result.warnings[-1])


def test_a_formula_gives_its_saved_value_and_is_refused_without_one():
    raw, computed = workbook(One=[["Name", "XP"], ["Anna", "=2+3"]]), io.BytesIO()
    assert 'sheet "One", row 2, column "XP": The formula' in complaint(raw)
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(computed, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            new.writestr(name, part.replace(b"<v></v>", b"<v>5</v>"))
    assert found(computed.getvalue()).fighters[0].xp == 5


def test_a_large_file_is_refused_packed_or_not():
    large, packed = b" " * (MOST_BYTES + 1), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/workbook.xml", large)
    assert "larger than 10 MB" in complaint(large)
    assert "Unpacked" in complaint(packed.getvalue())


@given(st.sampled_from([b"", HEAD.encode(), b'{"', b"PK\x03\x04"]), st.binary() | st.text())
def test_anything_gives_fighters_or_a_message(start, rest):
    try:
        assert found(start + (rest.encode() if isinstance(rest, str) else rest)).fighters
    except BadInput as problem:
        assert VOICE(problem.why).startswith("roster: ")
