"""A battle between warbands of the campaign, by keys: its report, its page and its aftermath."""

from contextlib import asynccontextmanager
from itertools import product

import pytest

from domain.league.records import as_reported, record_of
from domain.orders.aftermath import Award
from domain.orders.challenges import Challenge
from domain.orders.fighting import EndTurn, StartBattle
from domain.orders.records import ConfirmBattle, VoidBattle
from domain.orders.reports import Report, checked
from domain.orders.rounds import NewRound
from domain.orders.tabletop import CallBattle, StartAtTable
from domain.orders.warbands import AdjustTreasury
from domain.state.campaign import Fate
from domain.state.pack import OUTCOMES
from domain.state.record import Pairing, Party, Terms
from saves.play.session import Session
from tests.support.aftermath import campaign_of, found, named, row_of
from tests.support.keys import playing
from tui.launch import make_app
from tui.screens.battle.report_draft import Draft, SideDraft

BANDS = {"Owls": ["Anna", "Boris"], "Rats": ["Clara", "Denis"], "Cats": ["Egor"], "Dogs": ["Hugo"]}
both_languages = pytest.mark.parametrize("language", ["en", "ru"])


@pytest.fixture
def league(tmp_path):
    with Session.create(tmp_path / "test.warband", "Test", seed=1) as session:
        for name, fighters in BANDS.items():
            found(session, name, fighters)
        yield session


def ids(session):
    return [band.id for band in session.campaign.warbands]


@asynccontextmanager
async def app(session, keys="", seat=None, language="en", battle=0):
    async with playing(make_app(session.path, language, None, seat)) as player:
        if battle:
            player.app.attempt(lambda: player.app.shelf.desk.open("record", battle))
        await player.press(keys)
        yield player
    session.refresh()


def owls_beat_rats(session, by=0, awarded=False):
    sides = tuple(
        Party(band, outcome, tuple(Fate(one.id, "active") for one in session.campaign.roster(band)))
        for band, outcome in zip(ids(session), ("won", "lost"), strict=False)
    )
    session.give(Report(by, sides))
    for side in sides * awarded:
        session.give(Award(side.warband))


def outcomes(session, battle=1):
    return [(side.name, side.outcome) for side in record_of(session.campaign, battle).sides]


@both_languages
async def test_one_seat_reports_and_the_other_corrects_his_fates_and_confirms(league, language):
    keys = "2 r down down right down down 2 down down down down 1 enter"
    async with app(league, keys, "Owls", language) as player:
        assert len(player.app.pages) == 1
        await player.press("r")
        assert "Clara" not in player.text  # The draft is used up.
    assert record_of(league.campaign, 1).stage == "proposed"
    assert outcomes(league) == [("Owls", "won"), ("Rats", "lost")]
    async with app(league, "2 y", "Rats", language) as player:
        assert row_of(player, "Anna").endswith("2 -")
        await player.press("f")
        assert "Anna" not in player.text
        await player.press("down 3 enter enter enter")
        assert campaign_of(player).battles_played == 0
        assert " 3" in row_of(player, "Denis")
        await player.press("y enter")
        assert player.app.shelf.desk.band.name == "Rats"
        assert player.app.shelf.desk.band.aftermath is None
    sides = as_reported(league.campaign, record_of(league.campaign, 1))
    assert [[fate.kills for fate in side.fates] for side in sides] == [[2, 0], [1, 3]]


@both_languages
async def test_a_dispute_is_answered_by_an_amendment(league, language):
    owls_beat_rats(league, by=ids(league)[0])
    async with app(league, "d", "Rats", language, battle=1) as player:
        await player.type("[b]We drew")
        await player.press("enter")
        assert "[b]We drew" in player.text
    assert record_of(league.campaign, 1).stage == "disputed"
    async with app(league, "a right enter y", "Owls", language, battle=1) as player:
        assert player.app.page.title.id == "record.title"
    async with app(league, "y y", "Rats", language, battle=1):
        pass
    assert record_of(league.campaign, 1).stage == "decided"
    assert outcomes(league) == [("Owls", "drawn"), ("Rats", "drawn")]


async def test_the_referee_sees_an_amendment_before_it_is_made(league):
    owls_beat_rats(league, awarded=True)
    async with app(league, battle=1) as player:
        assert "State: done." in player.text
        assert row_of(player, "Anna").endswith("- - +2")
        await player.press("a enter")
        assert player.app.notice.message.id == "camp.no_change"
        await player.press("left enter")
        assert "Anna's XP: 2 -> 1." in player.text
        assert named(campaign_of(player), "Anna").xp == 2
        await player.press("y")
        assert row_of(player, "Anna").endswith("- - +1")
        await player.press("l")
        assert "Battle 1 is amended" in player.text
    assert outcomes(league) == [("Owls", "lost"), ("Rats", "won")]


async def test_a_seat_moves_to_void_and_the_other_accepts(league):
    owls_beat_rats(league, awarded=True)
    async with app(league, "v enter", "Rats", battle=1) as player:
        assert "only once the other players" in player.text
        assert "Anna's XP: 2 -> 0." in player.text
        await player.press("y")
        assert "Rats ask to void battle 1" in player.text
    async with app(league, "y", "Owls", battle=1) as player:
        assert "Clara's XP: 1 -> 0." in player.text
        await player.press("y")
        assert "State: void." in player.text
    assert (league.campaign.battles_played, named(league.campaign, "Anna").xp) == (0, 0)


async def test_keys_that_are_not_allowed_say_why(league):
    owls_beat_rats(league, by=ids(league)[0])
    refused = {"y": "league.no.confirmed", "d": "league.no.own_word", "f": "record.no_fates"}
    refused |= {"o": "seats.referee_only", "g": "league.no.not_live"}
    for seat, reasons in (
        ("Owls", refused),
        ("Rats", dict.fromkeys("av", "league.no.not_author")),
        ("Cats", dict.fromkeys("ydav", "league.no.not_a_side")),
    ):
        async with app(league, seat=seat, battle=1) as player:
            for key, why in reasons.items():
                await player.press(key)
                assert player.app.notice.message.id == why


async def test_the_referee_may_let_a_spared_fighter_die(tmp_path):
    with Session.create(tmp_path / "test.warband", "Test", "doors", seed=1) as session:
        band = found(session, "Owls", ["Anna", "Boris"])
        for _ in range(2):
            fighters = session.campaign.roster(band)
            fit = session.rules.careers.endings_of(fighters[0])[0]
            own = Party(band, "won", tuple(Fate(one.id, fit) for one in fighters))
            session.give(Report(0, (own, Party(0, "lost"))))
            session.give(Award(band), unattended=True)
        turns = "right " * session.rules.careers.endings_of(fighters[0]).index("dead")
        async with app(session, f"a end {turns} enter", battle=1) as player:
            assert "Boris would have died" in player.text
            await player.press("k")
            assert "would have died" not in player.text
            await player.press("y")
        assert named(session.campaign, "Boris").dead


async def test_four_sides_with_allies_outlast_a_dropped_line(league):
    async with app(league, "2 r down down right a right down left a") as player:
        await player.type("Wolves")
        await player.press("enter down a")
        assert player.app.notice.message.id == "record.form.full"
    async with app(league, f"2 r up space {'down ' * 7} right enter"):
        pass
    assert record_of(league.campaign, 1).allies
    assert outcomes(league) == [
        ("Owls", "won"),
        ("Rats", "won"),
        ("Cats", "lost"),
        ("Wolves", "lost"),
    ]


@pytest.mark.parametrize(("count", "allies"), [(2, False), (3, False), (3, True), (4, True)])
def test_outcomes_always_agree(league, count, allies):
    for turns in product(product(range(count), OUTCOMES), repeat=3):
        draft = Draft(
            0, [SideDraft(1, "won"), *(SideDraft() for _ in range(count - 1))], "", allies
        )
        for place, outcome in turns:
            draft.set_outcome(draft.sides[place], outcome)
        assert draft.sides[place].outcome == outcome
        sides = [Party(side.warband, side.outcome) for side in draft.sides]
        checked(league.campaign, league.rules, sides, "", allies)


def test_a_released_draft_is_still_read():
    fresh = Draft(4, [SideDraft(1, "won"), SideDraft()])
    own, enemy = Draft.from_text('[4, "lost", 30, "Rats", 90, [[2, "out", 1, 0]]]', fresh).sides
    assert own == SideDraft(1, "lost", 30, fates={2: Fate(2, "out", 1)})
    assert enemy == SideDraft(0, "won", 0, "Rats", 90)


@both_languages
async def test_this_rounds_game_comes_first_and_is_a_challenge(league, language):
    owls, _, cats, _ = ids(league)
    mission = list(league.rules.pack.missions)[2]
    league.give(NewRound(0, (Pairing((owls, cats), mission),)))
    async with app(league, "2 r", "Owls", language) as player:
        assert "Egor" in player.text
        await player.press("escape enter")
        assert player.app.voice("record.menu.challenge") in player.footer
        await player.press("enter")
    record = record_of(league.campaign, 1)
    assert (record.stage, record.warbands, record.mission) == ("proposed", [owls, cats], mission)
    async with app(league, "2 enter y y", "Cats", language) as player:
        assert player.app.page.bare
    assert league.campaign.is_fighting(cats)


async def test_each_side_of_a_table_challenge_gets_its_standing_instructions(league):
    owls, rats, _, _ = ids(league)
    league.give(Challenge(owls, (owls, rats), terms=Terms()))

    def briefed():
        return [side.warband for side in league.campaign.live_battles[0].sides if side.usual]

    league.give(ConfirmBattle(rats, 1))
    async with app(league, "enter", "Owls") as player:  # Nobody is all alone.
        assert player.app.page.bare
    assert briefed() == [owls]
    league.give(EndTurn(owls), unattended=True)
    async with app(league, "2 r enter", "Rats") as player:
        assert player.app.page.bare
    assert briefed() == [owls, rats]


async def test_another_battle_blocks_nobody_and_can_be_watched(league):
    owls, rats, cats, _ = ids(league)
    league.give(StartBattle(owls, rats, "street_fight"), unattended=True)
    async with app(league, "2 g e", "Cats") as player:
        assert player.app.notice.message.id == "seats.only_own"
        assert "Stop watching" in player.footer
        await player.press("escape t enter enter")
        assert campaign_of(player).is_fighting(cats)
    assert [one.number for one in league.campaign.live_battles] == [1, 2]
    async with app(league, "2 g down enter", "Dogs") as player:
        assert campaign_of(player).battle.number == 2
        assert "Egor" in player.text


@both_languages
async def test_a_dead_leader_is_replaced_before_the_award(tmp_path, language):
    with Session.create(tmp_path / "test.warband", "Test", "doors", seed=1) as session:
        band = found(session, "Owls", ["Anna", "Boris", "Clara"])
        anna = named(session.campaign, "Anna")
        assert session.campaign.warband(band).leader == anna.id
        session.give(Report(0, (Party(band, "lost", (Fate(anna.id, "dead"),)), Party(0, "won"))))
        async with app(session, "4 enter", language=language) as player:
            assert "Boris" in player.selected
            await player.press("down enter enter")
        assert session.campaign.warband(band).leader == named(session.campaign, "Clara").id
        assert session.campaign.warband(band).aftermath is None


async def test_the_referee_reopens_a_battle_and_goes_to_it(league):
    owls, rats, *_ = ids(league)
    league.give(StartAtTable(owls, rats), unattended=True)
    league.give(CallBattle(owls, 1, 0), unattended=True)
    async with app(league, "o y g", battle=1) as player:
        assert player.app.page.bare
    assert record_of(league.campaign, 1).stage == "live"


async def test_an_onlooker_does_not_move_for_the_computer(league):
    owls, rats, *_ = ids(league)
    league.give(StartBattle(owls, rats, "street_fight", ("random", "random")), unattended=True)
    revision = league.revision
    async with app(league, "2 g", "Cats") as player:
        assert player.app.shelf.desk.session.awaits_computer
        player.tick()
    assert league.revision == revision


async def test_a_debt_reads_as_one(league):
    owls = ids(league)[0]
    fates = (Fate(named(league.campaign, "Anna").id, "active"),)
    league.give(Report(0, (Party(owls, "won", fates, 900), Party(0, "lost"))))
    league.give(Award(owls))
    league.give(AdjustTreasury(owls, -league.campaign.warband(owls).treasury, "Spent"))
    league.give(VoidBattle(0, 1))
    owls_beat_rats(league)
    async with app(league, "4", "Owls") as player:
        assert "960 in debt" in player.text
        assert "towards the debt, and 900 of it is left" in player.text
