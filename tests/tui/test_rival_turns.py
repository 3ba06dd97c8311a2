"""Rivals play aside from the keys. One tick is the pause, and the next is a chore's thread."""

import asyncio
import threading

import pytest

from domain.core.say import Refusal, say
from domain.orders.engine import play
from domain.orders.reports import Report
from domain.orders.warbands import AdjustTreasury, RenameCampaign
from domain.state.campaign import Fate
from domain.state.record import Party
from saves.campaigns.check import check
from saves.db import films
from saves.disk.errors import Stale
from saves.play.session import Session
from tests.support.journeys import started
from tests.support.seasons import fight
from tests.support.solo import let_rivals_catch_up, solo_session
from tui.launch import make_app
from tui.screens.shell import rival_turns


@pytest.fixture
def save(tmp_path):
    """The player has fought, so his two rivals owe a battle."""
    with solo_session(tmp_path / "solo.db", rivals=2) as session:
        fight(session, session.campaign.warbands[0].id)
    return session.path


def rivals_results(campaign):
    return [len(campaign.results_of(band.id)) for band in campaign.warbands[1:]]


async def test_an_order_given_meanwhile_is_kept_and_the_battle_is_fought_again(save):
    async with started("en", save) as player:
        player.player.tick()
        await player.press("down b")
        benched = player.campaign
        player.player.tick()
        assert player.campaign is benched
        player.player.wait()
        mine = player.desk.warband
        assert player.campaign.roster(mine) == benched.roster(mine)
        assert sum(one.benched for one in player.campaign.roster(mine)) == 1
        assert rivals_results(player.campaign) == [1, 1]
    assert check(save) == []


async def test_the_result_is_the_one_that_a_command_would_get(save, tmp_path):
    copy = tmp_path / "copy.db"
    copy.write_bytes(save.read_bytes())
    with Session.open(copy) as session:
        let_rivals_catch_up(session)
    async with started("en", save) as player:
        player.player.wait()
    with Session.open(save) as ours, Session.open(copy) as theirs:
        assert ours.campaign == theirs.campaign


async def test_an_undo_meanwhile_keeps_its_redo_and_the_redo_wakes_them(save):
    async with started("en", save) as player:
        player.player.tick()
        await player.press("u")
        player.player.wait()
        assert player.session.can_redo
        assert rivals_results(player.campaign) == [0, 0]
        await player.press("U")
        player.player.wait()
        assert rivals_results(player.campaign) == [1, 1]


async def test_a_battle_that_another_window_overtook_is_fought_once(save):
    async with started("en", save) as player:
        player.player.tick()
        with Session.open(save) as other:
            let_rivals_catch_up(other)
        player.player.wait()
        assert rivals_results(player.campaign) == [1, 1]
        assert player.player.app.notice is None


async def test_a_campaign_that_was_left_meanwhile_is_not_written_to(save, tmp_path):
    solo_session(tmp_path / "other.db", rivals=0).close()
    async with started("en", save) as player:
        player.player.tick()
        player.player.app.shelf.open(tmp_path / "other.db")
        player.player.wait()
        assert player.campaign.battles_played == 0
    with Session.open(save) as session:
        assert rivals_results(session.campaign) == [0, 0]


async def test_news_leaves_a_form_and_its_text_alone(save):
    async with started("en", save) as player:
        await player.press("t")
        await player.player.type("Agnes")
        form = player.player.app.page
        player.player.wait()
        assert player.player.app.page is form
        assert "Agnes" in player.text
        assert "Battle 2" in player.text


async def test_news_waits_until_a_notice_is_read_and_never_hides_an_error(save):
    async with started("en", save) as player:
        app = player.player.app
        app.tell(say("saves.no_question"), error=True)
        player.player.wait()
        assert app.notice.message.id == "saves.no_question"
        await player.press("down b")
        assert "Battle 2" not in player.text
        player.player.wait()
        assert "Battle 2" in player.text


async def test_a_rival_who_has_not_made_camp_does_so_when_called_out(tmp_path):
    with solo_session(tmp_path / "solo.db", rivals=1) as session:
        rival = session.campaign.warbands[1].id
        unhurt, *_ = session.rules.careers.endings
        fates = tuple(Fate(one.id, unhurt) for one in session.campaign.fielded(rival))
        session.give(Report(0, (Party(rival, "won", fates), Party(0, "lost", name="Strangers"))))
    async with started("en", session.path) as player:
        assert player.campaign.warband(rival).aftermath
        await player.press("2 f enter")
        await player.take_likely_answers()
        assert rival in player.campaign.live_battle.warbands


async def test_the_award_does_not_turn_to_a_rival_who_has_yet_to_make_camp(tmp_path):
    async with started("en", tmp_path / "new.db") as player:
        await player.press("enter 2 r enter enter")
        mine, *rivals = player.campaign.warbands
        assert (mine.aftermath, sum(bool(band.aftermath) for band in rivals)) == (None, 1)
        assert player.desk.warband == mine.id


async def test_a_chore_that_is_refused_is_told_once(save, monkeypatch):
    def refuse(*_):
        raise Refusal("saves.no_question")

    monkeypatch.setattr(rival_turns, "_next_chore", refuse)
    async with started("en", save) as player:
        player.player.wait()
        assert player.player.app.notice.message.id == "saves.no_question"


def test_an_order_played_on_an_older_campaign_is_not_kept(save):
    with Session.open(save) as session:
        order, revision = RenameCampaign(0, "Earlier"), session.revision
        played = play(order, session.campaign, session.rules, unattended=True)
        session.give(RenameCampaign(0, "Later"))
        with pytest.raises(Stale):
            session.keep(order, played, revision)
        assert (session.campaign.name, session.revision) == ("Later", revision + 1)


async def test_keys_are_handled_while_a_real_thread_fights(save, monkeypatch):
    begun, may_end, kept = threading.Event(), threading.Event(), asyncio.Event()

    def slowly(*arguments, **options):
        begun.set()
        assert may_end.wait(60)
        return play(*arguments, **options)

    monkeypatch.setattr(rival_turns, "play", slowly)
    app = make_app(save, "en")
    async with app.run_test(size=(80, 24)) as pilot:
        desk = app.shelf.desk
        monkeypatch.setattr(desk.company, "take_in_rivals", kept.set)
        assert await asyncio.to_thread(begun.wait, 60)
        await pilot.press("6")
        assert (desk.tab, rivals_results(desk.campaign)) == ("journal", [0, 0])
        may_end.set()
        await asyncio.wait_for(kept.wait(), 60)
        assert rivals_results(desk.campaign) == [1, 1]


async def test_a_replay_is_packed_aside_from_the_keys(save, monkeypatch):
    packers, kept, packed = [], asyncio.Event(), films.packed

    def watched(event, rules):
        packers.append(threading.current_thread())
        return packed(event, rules)

    monkeypatch.setattr(films, "packed", watched)
    app = make_app(save, "en")
    async with app.run_test(size=(80, 24)):
        monkeypatch.setattr(app.shelf.desk.company, "take_in_rivals", kept.set)
        while rivals_results(app.shelf.desk.campaign) != [1, 1]:
            await asyncio.wait_for(kept.wait(), 60)
            kept.clear()
    assert packers
    assert threading.main_thread() not in packers


async def test_undoing_a_rivals_prize_leaves_the_player_with_his_own_warband(save):
    with Session.open(save) as session:
        let_rivals_catch_up(session)
        session.give(AdjustTreasury(session.campaign.warbands[1].id, 100, "Prize"))
    async with started("en", save) as player:
        await player.press("u")
        assert "Undone" in player.text
        assert player.desk.warband == player.campaign.warbands[0].id
