from html.parser import HTMLParser

import pytest

from data.words.voice import Voice
from domain.orders.aftermath import RollInjury, unrolled
from domain.orders.enlist import Enlist
from domain.orders.fighting import Abandon, EndTurn, Retreat
from domain.orders.roster import KeepNotes
from domain.orders.season import EndSeason
from saves.archives.archive import move_in, read_archive
from saves.campaigns.sample import create_blank, create_sample
from saves.exporters.formats import export
from saves.importers import reading
from tests.support.exports import HOSTILE, hostile_sample
from tests.support.saves import report, start_battle


class Sheet(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def sample(tmp_path):
    with create_sample(tmp_path / "sample.warband", "en") as session:
        yield session


def chapters(session, warband=0):
    return export(session, "chronicle", "en", warband).text.split("\n## ")[1:]


def test_a_card_shows_a_fighters_own_attack(sample):
    dice = "Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6"
    block = f"Wolf\nAttributes: {dice}\nSpecial Abilities:\n- Bite: Str+d4, AP 1\n"
    wolf = reading.read(block.encode(), "wolf.txt", sample.rules).fighters
    sample.give(Enlist(0, wolf, "Pack"))
    card = export(sample, "html", "en", sample.campaign.warbands[-1].id).text
    assert all(part in Sheet(card).text for part in ("Bite", "Str+d4", "AP 1"))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_cards_hold_every_name_as_text_and_fetch_nothing(tmp_path, language):
    with hostile_sample(tmp_path / "a.warband", language) as session:
        living = [one for one in session.campaign.fighters if not one.dead]
        session.give(KeepNotes(living[0].warband, living[0].id, "word " * 3000 + "the end"))
        sheet = Sheet(export(session, "html", language).text)
    assert sheet.tags.count("article") == len(living)
    assert not {"script", "link", "img", "a"} & set(sheet.tags)
    assert not {"src", "href"} & sheet.attributes
    assert all(text in sheet.text for text in (*HOSTILE, "the end"))


@pytest.mark.parametrize("kind", ["md", "bbcode", "chronicle"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_post_has_a_players_tag_or_link(tmp_path, kind, language):
    with hostile_sample(tmp_path / "a.warband", language) as session:
        session.give(EndSeason(0))
        text = export(session, kind, language).text
    assert "Ёж" in text
    assert not any(bad in text for bad in ("<script", "[url=http://", "[a](", "[/url]"))


def test_a_roster_of_one_warband_has_its_fighters_alone(sample):
    first, second = sample.campaign.warbands
    text = export(sample, "md", "en", first.id).text
    names = [line[4:] for line in text.splitlines() if line.startswith("### ")]
    assert names == [one.name for one in sample.campaign.roster(first.id)]
    assert second.name not in text


def test_an_injury_belongs_to_its_own_battle_when_aftermaths_overlap(sample):
    first, second = (band.id for band in sample.campaign.warbands)
    sample.give(report(sample, first, fallen=1))
    sample.give(report(sample, second))
    before = chapters(sample)
    played = sample.give(
        RollInjury(first, unrolled(sample.campaign, sample.rules, first)[0].fighter)
    )
    after = chapters(sample)
    assert played.events[0].say.args["name"] in after[-2]
    assert (after[-1], after[-2] == before[-2]) == (before[-1], False)
    sample.undo()
    assert chapters(sample) == before


def test_a_battle_here_has_its_verdict_and_an_abandoned_one_is_left_out(sample):
    before, (first, second) = chapters(sample), sample.campaign.warbands
    sample.give(start_battle(sample))
    sample.give(Abandon(first.id))
    assert chapters(sample) == before
    sample.give(start_battle(sample))
    sample.give(EndTurn(first.id))
    sample.give(EndTurn(second.id))
    battle = sample.campaign.battle
    sample.give(Retreat(battle.side(battle.turn).warband))
    winner = battle.side(3 - battle.turn)
    assert f"Victory for {winner.name.replace('The ', 'the ')}" in chapters(sample, first.id)[-1]
    assert len(chapters(sample)) == len(before) + 1


def test_a_season_names_its_champion(sample):
    sample.give(EndSeason(0))
    (champion,) = sample.campaign.seasons[0].champions
    assert Voice("en")("season.ends", season=1, names=champion.name) in chapters(sample)[-1]


def test_a_newcomers_past_is_not_this_campaigns(sample, tmp_path):
    archive = read_archive(export(sample, "json", "en", sample.campaign.warbands[0].id).text)
    with create_blank(tmp_path / "new.warband", "en") as new:
        move_in(archive, new)
        text = export(new, "chronicle", "en").text
    assert (text.count(archive.name), "\n- " in text) == (1, False)
