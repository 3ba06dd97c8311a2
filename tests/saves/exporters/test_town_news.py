from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from data.words.voice import Voice
from domain.league.records import as_reported, record_of
from domain.orders import engine
from domain.orders.records import AmendBattle
from domain.orders.reports import Report
from domain.orders.streets.round_in_town import Build, MeetEvent
from domain.state.campaign import Campaign
from domain.state.fighter import Item
from domain.streets.story import event_of
from saves.archives.archive import moving_in, read_archive, restore
from saves.archives.writing import write_archive
from saves.campaigns.check import check
from saves.exporters.bulletin import bulletin
from saves.exporters.cards import cards
from saves.exporters.chronicle import chronicle
from saves.exporters.markup import MARKUPS
from saves.exporters.roster import roster
from saves.exporters.site import site
from tests.support.typed_town import after_a_battle, named, sides

TEXT = MARKUPS["text"]


@pytest.fixture
def club(tmp_path):
    with after_a_battle(tmp_path / "club.warband") as session:
        yield session


def tellings(club, language="en"):
    voice = Voice(language, club.name_of)
    page = site(club, language)["battle-1.html"].replace("&#34;", '"').replace("&#39;", "'")
    return bulletin(club, voice, TEXT), chronicle(club, voice, TEXT), page


def test_all_three_tell_what_the_battle_did_to_the_town(club):
    pack, lantern = club.rules.pack, club.campaign.warbands[0].id
    club.give(MeetEvent(lantern), unattended=True)
    event = pack.events[event_of(club.campaign, pack, lantern)]
    nickname = pack.nicknames[named(club, "Marta").nickname].name.en
    for text in tellings(club):
        assert "Lantern takes Windmill." in text
        assert f"{event.name.en}. {event.text.en}" in text
        assert "Kuzma is taken captive by Lantern." in text
        assert "Kuzma will not forget Marta." in text
        assert f'"{nickname}"' in text
        assert "Here lies Tishka" in text
    assert all("занимает Мельницу" in text for text in tellings(club, "ru"))
    town = site(club, "en")["town.html"]
    assert "Kuzma" in town and 'href="battle-1.html"' in town


def test_an_amendment_takes_the_town_s_news_back(club):
    won, lost = as_reported(club.campaign, record_of(club.campaign, 1))
    unhurt = tuple(replace(fate, ended="active", injury="") for fate in lost.fates)
    turned = (replace(won, outcome="lost"), replace(lost, outcome="won", fates=unhurt))
    club.give(AmendBattle(0, 1, turned))
    for text in tellings(club):
        assert "Ash Street takes Windmill." in text
        assert [one for one in ("captive", "Here lies", "not forget") if one in text] == []


@pytest.mark.parametrize(
    ("winner", "told"),
    [(0, "Lantern holds on to Windmill."), (1, "Ash Street takes Windmill from Lantern.")],
)
def test_a_district_is_held_or_lost(club, winner, told):
    club.give(Report(0, sides(club, winner), district="mill"), unattended=True)
    news = tellings(club)[0]
    assert told in news and "Kuzma is still held by Lantern" in news.replace(' "Bad Penny"', "")


def test_rosters_and_cards_show_nicknames_and_captives(club):
    campaign, rules, voice = club.campaign, club.rules, Voice("en", club.name_of)
    nickname = rules.pack.nicknames[named(club, "Marta").nickname].name.en
    text = roster(campaign, rules, campaign.warbands, voice, TEXT)
    for sheet in (text, cards(campaign, rules, campaign.warbands, voice).replace("&#34;", '"')):
        assert f'Marta "{nickname}"' in sheet and sheet.count(", a captive") == 1
    assert "Districts: Windmill" in text and "Holds captive: Kuzma" in text


def test_a_warband_moves_whole_or_is_told_what_stays_behind(club, tmp_path):
    ash = club.campaign.warbands[1].id
    club.give(Build(ash, "yard"))
    archive = read_archive(write_archive(tmp_path / "club.warband", ash))
    with restore(archive, tmp_path / "new.warband") as moved:
        assert moved.campaign.town and moved.campaign.warbands[0].rooms == ("yard",)
        assert named(moved, "Kuzma").is_fit
        assert named(moved, "Kuzma").nickname == named(club, "Kuzma").nickname
    assert list(check(tmp_path / "new.warband")) == []

    pack, order = club.rules.pack, moving_in(archive)
    common = {key: one for key, one in pack.gear.items() if not one.rarity}
    older = make_rules(replace(pack, gear=common, rooms={}, nicknames={}))
    band = replace(order.origin.warbands[0], stash=(Item(900, "spyglass"), Item(901, "dagger")))
    order = replace(order, origin=order.origin.with_warband(band))
    played = engine.play(order, Campaign(name="Old", rules="town"), older)
    (warning,) = (one.say for one in played.events if one.say.id == "exports.left_behind")
    assert "without them: Drill yard, Spyglass" in Voice("en")(warning)
    past = [Voice("en", older.pack.name_of)(one.say) for one in played.events]
    assert any(one.startswith("Ash Street builds") and "drill yard" in one for one in past)
    (arrived,) = played.campaign.warbands
    assert (arrived.rooms, [item.kind for item in arrived.stash]) == ((), ["dagger"])
