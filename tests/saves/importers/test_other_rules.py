"""A file of one rule set, offered to a campaign of the other."""

import csv
import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from data.house.packs import starter
from data.packs.stock import RULE_SETS
from saves.campaigns.sample import create_blank, create_sample
from saves.exporters.formats import export
from tui.cli import main

SAMPLES = Path(__file__).parents[2] / "imports"
NAMES = {"town": "War in a Small Town", "doors": "Rats and Doors"}


@pytest.fixture
def assert_told(tmp_path, capsys):
    def offer(file, theirs, command=("import",)):
        (ours,) = set(RULE_SETS) - {theirs}
        save = tmp_path / "ours.warband"
        with create_blank(save, "en", ours) as session:
            before = export(session, "json", "en").text
        assert main(["--lang", "en", "--save", str(save), *command, str(file)]) == 2
        told = capsys.readouterr().err.replace('"', "")
        assert f"{NAMES[theirs]}, not for {NAMES[ours]}" in told or (
            f"{NAMES[theirs]}, and the campaign plays {NAMES[ours]}" in told
        )
        assert main(["--save", str(save), "export"]) == 0
        assert capsys.readouterr().out.strip() == before.strip()

    return offer


@pytest.mark.parametrize(
    "name",
    sorted(one.name for one in SAMPLES.iterdir() if not one.name.startswith(("bad_", "expected"))),
)
def test_a_sample(name, assert_told):
    assert_told(SAMPLES / name, "doors" if name.startswith("doors_") else "town")


@pytest.mark.parametrize("theirs", RULE_SETS)
@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_an_exported_warband(kind, theirs, tmp_path, assert_told):
    file = tmp_path / "theirs"
    with create_sample(tmp_path / "theirs.warband", "en", theirs) as session:
        band = session.campaign.warbands[0].id
        text = export(session, kind.replace("xlsx", "csv"), "ru", band).text
    file.write_text(text, encoding="utf-8")
    if kind == "xlsx":
        book = Workbook()
        for row in csv.reader(io.StringIO(text.lstrip("\ufeff"))):
            book.active.append(row)
        book.save(file)
    assert_told(file, theirs)


@pytest.mark.parametrize(
    ("theirs", "row"), [("town", ("Agility", "d8")), ("doors", ("Hit points", 7))]
)
def test_a_workbook_that_shares_only_the_name_column(theirs, row, tmp_path, assert_told):
    book = Workbook()
    book.active.append(["Name", row[0]])
    book.active.append(["Foma", row[1]])
    book.save(tmp_path / "theirs.xlsx")
    assert_told(tmp_path / "theirs.xlsx", theirs)


@pytest.mark.parametrize("theirs", RULE_SETS)
def test_a_house_pack(theirs, tmp_path, assert_told):
    (tmp_path / "pack.toml").write_text(starter(theirs, "en"), encoding="utf-8")
    assert_told(tmp_path / "pack.toml", theirs, ("pack", "adopt"))
