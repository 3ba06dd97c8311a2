"""Encodings, RTF and limits: what comes before any reader."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from data.packs.stock import make_rules, stock_pack
from data.reading.text_files import encoding_named
from data.words.voice import Voice
from domain.core.say import BadInput
from saves.importers.source import Source

RULES = make_rules(stock_pack("town"))
DICE = "Attributes: Agility d6, Smarts d4, Spirit d6, Strength d8, Vigor d6"
RUSSIAN = ["Илья", "Фома Неверный", "Семён", "Ульяна"]


def names(raw, encoding=""):
    return [one.name for one in Source(raw, "file").read(RULES, (), encoding).fighters]


def refusal(raw):
    with pytest.raises(BadInput) as raised:
        names(raw)
    return Voice("en")(raised.value.why)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((page, n) for page in ("cp1251", "koi8-r", "cp866", "mac-cyrillic") for n in RUSSIAN),
        *((page, n) for page in ("cp1252", "mac-roman") for n in ("René Müller", "Søren", "Zoë")),
        *(("cp1250", n) for n in ("Łukasz", "Dvořák", "Paweł", "Růžena")),
    ],
)
def test_one_name_is_enough_to_tell_the_code_page(encoding, name):
    assert names(f"Name,XP\r{name},5".encode(encoding)) == [name]


def test_a_close_guess_says_so_and_offers_the_right_spelling():
    source = Source("Name,XP\nBożena,5".encode("cp1250"))
    assert source.is_close_guess
    assert source.spellings(source.read(RULES))["cp1250"] == "Bożena"
    assert names(source.content, "cp1250") == ["Bożena"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_no_guess(encoding):
    assert Source("Name,XP\nЯн,5".encode(encoding)).guesses == []


def test_an_encoding_goes_by_its_usual_names():
    given = ("Windows-1251", "KOI8-R", "ibm866", "MacCyrillic", "x-mac-cyrillic", "macintosh")
    meant = ["cp1251", "koi8-r", "cp866", "mac-cyrillic", "mac-cyrillic", "mac-roman"]
    assert [encoding_named(one) for one in given] == meant
    with pytest.raises(BadInput):
        encoding_named("zlib")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        (r"{\b\f1 \'c0\'ed\'ed\'e0}", "Анна"),
        (r"\f0 Zo\'eb", "Zoë"),
        (r"\uc0\u1071 \u1085 ", "Ян"),
        (r'{\field{\*\fldinst{HYPERLINK "page"}}{\fldrslt Anna}}', "Anna"),
        (r"{\pict\pngblip " + "0f" * 1_500_000 + "}Anna", "Anna"),
    ],
    ids=["font", "western", "unicode", "link", "picture"],
)
def test_rtf_is_read_as_its_text(title, name):
    fonts = r"{\fonttbl\f0\fswiss Helvetica;\f1\fnil\fcharset204 Arial;}"
    assert names(f"{{\\rtf1\\ansi\\ansicpg1252{fonts}\n{title}\\\n{DICE}\\par}}".encode()) == [name]


def test_an_rtf_table_is_a_roster():
    rows = r"\trowd Name\cell XP\cell\row\trowd Anna\cell 5\cell\row"
    assert names(f"{{\\rtf1 {rows}}}".encode()) == ["Anna"]


def test_damaged_rtf_is_told():
    assert "RTF file is damaged" in refusal(rb"{\rtf1 \u99999999 }")


def test_a_long_text_is_refused_with_its_limit():
    assert "at most 1000000 characters" in refusal(f"Anna\n{DICE}\n".encode() * 20_000)


@pytest.mark.parametrize(
    "rows",
    [
        b"<row>" + b"<c/>" * 100_001 + b"</row>",
        b"<row><c><v>1</v></c></row>" * 3001,
        b'<row r="900000000"/>',
        b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 200)),
        b"<x/>" * 500_001,
    ],
    ids=["cells", "rows", "far row", "far columns", "tags"],
)
def test_a_small_workbook_of_a_great_sheet_is_refused_unread(rows):
    book, small, big = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Name", "XP"])
    book.save(small)
    with zipfile.ZipFile(small) as old, zipfile.ZipFile(big, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    assert "3000 filled rows" in refusal(big.getvalue())


def test_json_of_countless_documents_is_refused_unread():
    for raw in (b'{"a":1}\n' * 30_000, b"[" + b'{"a":1},' * 30_000 + b"{}]"):
        assert "at most 1000 fighters" in refusal(raw)


def test_a_roster_of_countless_remarks_is_refused():
    assert "3000 filled rows" in refusal(b"Name,XP\nAnna,5\n" + b"a remark\n" * 3000)
