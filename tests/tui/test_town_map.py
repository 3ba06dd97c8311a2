"""The town's map and the battles that are chosen from it, by keys."""

from dataclasses import replace
from pathlib import Path
from shutil import copy

import pytest

from data.packs.stock import stock_pack
from data.words.voice import Voice
from domain.league.rounds import game_between
from domain.orders.aftermath import Award
from domain.orders.engine import Order
from domain.orders.next_step import next_step
from domain.orders.reports import Report
from domain.orders.rounds import NewRound, SetLeague
from domain.orders.streets.round_in_town import CloseBooks
from domain.orders.streets.setting_out import ChooseStake
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Fate
from domain.state.record import Pairing, Party
from domain.streets.districts import holders
from domain.streets.parts import PARTS
from domain.streets.stakes import chooser, offers
from saves.campaigns.sample import create_sample, town_sample
from saves.play.session import Session
from saves.play.town_switch import town_switch
from tests.support.aftermath import campaign_of, opened, row_of
from tests.support.club_windows import catch_up, window
from tui.screens.streets.chart import Chart
from tui.screens.streets.skylines import LARGE, SMALL
from tui.widgets.charset import Charset
from tui.widgets.lines import Span, text_of, width_of


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Two warbands of people, the town on, and no rounds."""
    path = tmp_path_factory.mktemp("town") / "town.warband"
    with create_sample(path, "en", seed=3, opponent="") as session:
        session.give(town_switch(session.campaign, session.rules))
    return path


@pytest.fixture
def town(original, tmp_path):
    with Session.open(Path(copy(original, tmp_path))) as session:
        yield session


def ids(session):
    return tuple(band.id for band in session.campaign.warbands)


def pair(session):
    session.give(NewRound(0, (Pairing(ids(session)[:2], "street_fight"),)))


def beat(session, winner, loser, district=""):
    def side(band, outcome):
        return Party(band, outcome, (Fate(session.campaign.roster(band)[0].id, "active"),))

    session.give(Report(0, (side(winner, "won"), side(loser, "lost")), district=district))
    for band in (winner, loser):
        session.give(Award(band), unattended=True)
        session.give(CloseBooks(band), unattended=True)


def first_to_choose(session):
    """The first warband has lost the Mint to the second, and meets it in round 1."""
    own, enemy = ids(session)
    for _ in range(2):  # The sample begins with a win for the first.
        beat(session, enemy, own, "mint")
    pair(session)
    assert chooser(session.campaign, session.rules, (own, enemy)) == own
    return offers(session.campaign, session.rules, own, enemy)


async def test_the_arrows_walk_the_map_which_tells_holder_chain_and_history(town):
    own, enemy = ids(town)
    for district in ("toll_gate", "barracks", "mill"):
        beat(town, own, enemy, district)
    winner, loser = (band.name for band in town.campaign.warbands)
    async with opened(town, "8 up left") as player:
        assert player.selected == ">Toll Gate"
        assert "☼>Toll Gate ═══════ ☼ Barracks" in player.text
        assert "Yields 16 crowns a round, and 50% more in its chain." in player.text
        loser = loser.replace("The ", "the ")
        assert f"Battle {town.campaign.records[-3].id}: {winner} beat {loser}." in player.text
        assert "3 districts" in player.text.split("\n")[0]
        await player.press("enter")
        assert "This district is yours already." in player.text
        await player.press("right right down down")
        assert player.selected == ">Old Mint"
        await player.resize(120, 36)
        assert "Streets to: Dyers' Canal" in player.text
        assert " 3     57 " in player.text


async def test_the_battle_tab_leads_to_the_offers_and_one_to_its_battle(town):
    offered = first_to_choose(town)
    async with opened(town, "2 n") as player:
        assert "theirs, +20 a round" in player.selected
        assert player.text.count("% to win") == len(offered) == 3
        await player.press("o enter enter")
        second = offered[1]
        name = town.rules.pack.districts[second.district].name.en
        assert f"At stake: {name}." in player.text
        await player.press("enter")
        record = campaign_of(player).records[-1]
        assert (record.stage, record.round) == ("live", 1)
        assert (record.district, record.mission) == (second.district, second.mission)


async def test_a_district_that_is_not_on_offer_is_refused(town):
    offered = [one.district for one in first_to_choose(town)]
    async with opened(town, "8") as player:
        for key in ("left", "left", "up", "up"):
            await player.press(key)
            if player.app.page._sections["map"].here not in offered:
                break
        await player.press("enter")
        assert "This district is not on offer." in player.text
        assert not game_between(campaign_of(player), ids(town)).pairing.is_chosen


async def test_a_challenge_is_shown_and_its_report_is_for_the_district(town):
    own, enemy = ids(town)
    beat(town, own, enemy, "mint")
    pair(town)
    town.give(ChooseStake(enemy, own, "mint"))
    async with opened(town, "8") as player:
        assert player.selected == ">Old Mint"
        assert "yours, 20 a round" in player.text
        await player.press("7 tab")
        assert "Old Mint" in player.selected
        await player.press("8 enter end enter")
        assert "District Old Mint" in row_of(player, "District")
        await player.press("left enter")
        assert holders(campaign_of(player)) == {"mint": enemy}


async def test_an_amendment_moves_the_battle_to_another_district(town):
    own, enemy = ids(town)
    beat(town, own, enemy, "mint")
    async with opened(town, "7 tab tab enter") as player:
        assert "District: Old Mint." in player.text
        await player.press("a up right enter y")
        assert holders(campaign_of(player)) == {"burnt_quarter": own}


@pytest.mark.parametrize(
    ("way", "kind"), [("enter", "map"), ("down enter", "table"), ("down down enter", "table")]
)
async def test_without_rounds_any_free_district_is_fought_for(town, way, kind):
    async with opened(town, f"8 right enter enter {way}") as player:
        assert "At stake: Barracks." in player.text
        await player.press("enter")
        while player.app.shelf.desk.session.pending:  # At a table, it asks who stands where.
            await player.press("enter")
        record = campaign_of(player).records[-1]
        assert (record.kind, record.district) == (kind, "barracks")


async def test_a_rescue_puts_the_rescuers_on_side_one(town):
    own, enemy = ids(town)

    class Capture(Order):
        def resolve(self, campaign, rules, table):
            return campaign.with_fighter(replace(campaign.roster(own)[-1], held_by=enemy))

    town.give(NewRound(0, (Pairing((enemy, own), "street_fight"),)))
    town.give(Capture(0))
    async with opened(town, "8") as player:
        assert "your captives" in player.text
        await player.press("r enter enter")
        record = campaign_of(player).records[-1]
        assert town.rules.pack.missions[record.mission].local == "rescue"
        assert record.warbands == [own, enemy]


async def test_the_finale_is_begun_fought_and_followed_by_a_new_season(town):
    own, enemy = ids(town)
    town.give(SetLeague(0, {"season.battles": 1}))
    pair(town)
    beat(town, own, enemy)
    async with opened(town, "8 enter y") as player:
        assert "The finale at the Town Hall" in player.text
        assert "the finale" in player.text.split("\n")[0]
        session = player.app.shelf.desk.session
        beat(session, enemy, own)
        await player.press("8")
        champion = session.campaign.warband(enemy).name.replace("The ", "the ")
        assert f"in the hands of {champion}" in player.text
        await player.press("enter")
        assert session.campaign.season == 2
        assert [row.warband for row in session.campaign.seasons[0].champions] == [enemy]


async def test_the_referee_switches_the_town_and_its_parts(tmp_path):
    session = create_sample(tmp_path / "plain.warband", "en", opponent="")
    async with opened(session, "8") as player:
        assert "Town" not in player.text
        await player.press("2 f space")
        assert len(player.app.page.choices) == len(session.rules.pack.usual_missions)
        await player.press("escape escape 7 s end" + " up" * len(PARTS) + " enter")
        assert campaign_of(player).town == PARTS
        await player.press("end enter")
        assert campaign_of(player).town == PARTS[:-1]
        assert player.selected.endswith("off")
        await player.press("escape 8 u")
        assert "[8 Town]" in player.text
        await player.press("u")
        assert "[1 Roster]" in player.text
        assert "8 Town" not in player.text


async def test_doors_has_no_town_to_switch_on(tmp_path):
    session = create_sample(tmp_path / "doors.warband", "en", "doors", opponent="")
    async with opened(session, "7 s end") as player:
        assert "Town Hall" not in player.text


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_name_and_every_tab_fits_the_least_screen(town, language):
    first_to_choose(town)
    town.give(FoundWarband(0, "A name that is much too long for any legend or header"))
    async with opened(town, "8", language) as player:
        assert player.text.split("\n")[1].rstrip().endswith("]")
        for district in town.rules.pack.districts.values():
            assert district.name.in_language(language) in player.text
        assert player.text.count("%") >= 3


@pytest.mark.parametrize("picture", [SMALL, LARGE])
def test_a_town_of_house_rules_is_drawn_from_its_data_and_in_ascii(picture):
    mint = stock_pack("town").districts["mint"]
    districts = {
        "docks": replace(mint, at=(0, 0), streets=("x" * 90,)),
        "x" * 90: replace(mint, at=(1, 0), streets=("docks",)),
        "island": replace(mint, at=(3, 1), streets=()),
    }
    badges = dict.fromkeys(("docks", "x" * 90), Span("B", "band2"))
    rows = Chart(Voice("en"), districts, badges, {"island": "*20"}, "island").draw(80, picture)
    text = [Charset(ascii=True).shown(text_of(row)) for row in rows]
    assert [width_of(row) for row in rows] == [80] * (picture + 1) * 2
    assert text[picture].split()[:2] == ["B", "docks"]
    assert "== B xxx" in text[picture]
    assert text[-1].strip() == "o>island"
    assert "".join(text).isascii()
    assert "*20" in "".join(text)


def test_the_next_step_leads_to_the_map_until_the_choice_is_made(tmp_path):
    with town_sample(tmp_path / "new.warband", "en", opponent="simple") as session:
        own, rules = ids(session)[0], session.rules
        step = next_step(session.campaign, rules, own)
        assert (step.place, step.text.id) == ("town", "streets.next.stake")
        pairs = (one.warbands for one in session.campaign.rounds[0].pairings)
        enemy = next(sum(two) - own for two in pairs if own in two)
        session.give(
            ChooseStake(own, enemy, offers(session.campaign, rules, own, enemy)[0].district)
        )
        assert next_step(session.campaign, rules, own).place == "battle"


async def test_a_seat_waits_for_the_other_to_choose_and_then_sees_the_challenge(town):
    first_to_choose(town)
    lower, higher = town.campaign.warbands
    async with window(town.path, higher.name) as player:
        await player.press("escape 8")
        assert f"{lower.name} stands lower, and has yet to choose" in player.text
        assert "Choose for them" not in player.footer
        town.refresh()
        town.give(ChooseStake(lower.id, higher.id, "mint"))
        catch_up(player)
        assert player.selected == ">Old Mint"
        assert "yours, 20 a round" in player.text
