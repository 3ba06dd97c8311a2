from dataclasses import replace

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.core.table import quiet_table
from domain.state.campaign import Campaign, Warband
from saves.archives.archive import move_in, read_archive, restore
from saves.archives.writing import write_archive
from saves.campaigns.check import check
from saves.campaigns.sample import create_blank, create_sample
from saves.exporters.csv_roster import csv_roster
from saves.exporters.formats import FORMATS, export
from saves.importers.reading import read, read_pasted
from tests.support.exports import hostile_sample, play_on
from tests.support.saves import start_battle

RULES = make_rules(stock_pack("doors"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_format_tells_of_the_warband(tmp_path, language):
    with create_sample(tmp_path / "a.warband", language, "doors") as session:
        band = session.campaign.warbands[0]
        for kind in FORMATS:
            text = export(session, kind, language).text
            assert band.name in text
            assert kind == "json" or "doors." not in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_profile_and_odd_figure_comes_back_from_csv(language):
    fighters = [RULES.sheets.recruit(one, one, quiet_table()) for one in RULES.pack.profiles]
    odd = [{"armor_class": "-1", "damage": "2d4-1"}, {"armor_class": "0", "move": "0"}]
    odd += [{"off_hand": "dagger", "rides": "yes", "level": 3, "xp": 4500}]
    fighters += [replace(RULES.sheets.from_form(values), name="Odd") for values in odd]
    own = tuple(replace(one, warband=1) for one in fighters)
    campaign = Campaign(name="C", rules="doors", warbands=(Warband(id=1, name="B"),), fighters=own)
    text = csv_roster(campaign, RULES, [1], Voice(language, RULES.pack.name_of))
    found = read(text.encode(), "roster.csv", RULES)
    assert (list(found.fighters), found.warnings) == (fighters, ())


def test_a_spreadsheet_may_have_short_headings_and_a_typographic_minus():
    (golem,) = read_pasted("Name,Class,HD,HP,AC,MV\nGolem,monster,8,40,−1,6", RULES).fighters
    sheet = golem.sheet
    assert (sheet.hit_dice, sheet.hit_points, sheet.armor_class, sheet.move) == ("8", 40, -1, 6)


@pytest.mark.parametrize("seed", range(2))
def test_a_campaign_comes_back_from_its_archive(tmp_path, seed):
    with hostile_sample(tmp_path / "old.warband", "ru", seed, "doors") as old:
        old.give(start_battle(old))
        play_on(old, seed, 40)
        text = write_archive(old.path)
        with restore(read_archive(text), tmp_path / "new.warband") as new:
            assert (new.campaign, new.pending) == (old.campaign, old.pending)
    assert check(tmp_path / "new.warband") == []
    assert write_archive(tmp_path / "new.warband") == text


def test_a_warband_moves_in_with_its_sheets(tmp_path):
    with create_sample(tmp_path / "old.warband", "en", "doors") as old:
        band = old.campaign.warbands[0].id
        archive, roster = read_archive(write_archive(old.path, band)), old.campaign.roster(band)
    with create_blank(tmp_path / "new.warband", "en", "doors") as new:
        move_in(archive, new)
        arrived = new.campaign.roster(new.campaign.warbands[-1].id)
    assert [(one.sheet, one.xp) for one in arrived] == [(one.sheet, one.xp) for one in roster]
