"""Undo, the flow between the tabs, and the journal."""

from contextlib import asynccontextmanager

import pytest

from domain.orders.aftermath import Award, ReportBattle
from domain.orders.fighting import StartBattle
from domain.orders.warbands import AdjustTreasury
from domain.state.campaign import Fate
from saves.campaigns.sample import create_sample
from saves.play.session import Session
from tests.support.keys import playing
from tui.launch import make_app
from tui.screens.books.journal import PAGE


@pytest.fixture
def save(tmp_path):
    create_sample(tmp_path / "save.db", "en", seed=1).close()
    return tmp_path / "save.db"


@asynccontextmanager
async def at_desk(save):
    async with playing(make_app(save, "en")) as player:
        yield player, player.app.shelf.desk


def give(desk, order):
    desk.app.attempt(lambda: desk.give(order))


def report(desk, ending):
    ended = list(desk.rules.careers.endings)[ending]
    return ReportBattle(desk.warband, "won", (Fate(desk.band.leader, ended),))


async def test_undo_follows_the_change_to_its_warband_and_tab(save):
    async with at_desk(save) as (player, desk):
        first, treasury = desk.warband, desk.band.treasury
        give(desk, AdjustTreasury(first, 7, "a bet"))
        assert "a bet" in player.text
        await player.press("W down enter 3 u")
        assert (desk.warband, desk.tab, desk.band.treasury) == (first, "roster", treasury)
        assert "a bet" in player.text
        await player.press("U")
        assert f"{treasury + 7} crown" in player.text


@pytest.mark.parametrize(("ending", "tab"), [(0, "advances"), (1, "injuries")])
async def test_a_reported_battle_leads_to_its_aftermath(save, ending, tab):
    async with at_desk(save) as (player, desk):
        give(desk, report(desk, ending))
        assert desk.tab == tab
        await player.press("u")
        assert desk.tab == "roster"
        await player.press("U")
        assert desk.tab == tab


async def test_an_award_is_undone_on_the_advances_tab(save):
    async with at_desk(save) as (player, desk):
        give(desk, report(desk, 0))
        give(desk, Award(desk.warband))
        await player.press("1 u")
        assert desk.tab == "advances"


async def test_a_battle_opens_its_tab_and_the_others_point_to_it(save):
    async with at_desk(save) as (player, desk):
        mission = next(iter(desk.rules.pack.missions))
        give(desk, StartBattle(desk.warband, desk.campaign.warbands[1].id, mission))
        assert desk.tab == "battle"
        await player.press("1")
        assert player.text.split("\n")[-3].endswith("(2)")


async def test_moving_the_cursor_writes_nothing(save, monkeypatch):
    async with at_desk(save) as (player, desk):
        written = []
        monkeypatch.setattr(desk.session, "remember", lambda *pair: written.append(pair))
        await player.press("down down up")
        assert written == []
        await player.press("6")
        assert ("tab", "journal") in written


async def test_the_journal_marks_what_was_undone_and_the_ledger_leaves_it_out(save):
    async with at_desk(save) as (player, desk):
        give(desk, AdjustTreasury(desk.warband, 7, "a bet"))
        give(desk, AdjustTreasury(desk.warband, 9, "a mistake"))
        await player.press("6 u")
        assert "(undone)" in player.text
        await player.press("l")
        assert "+7" in player.selected
        assert "a mistake" not in player.text


async def test_the_journal_is_read_by_the_page_and_skips_no_line(save):
    with Session.open(save) as session:
        for n in range(2 * PAGE):
            session.give(AdjustTreasury(session.campaign.warbands[0].id, 1, f"<{n}>"))
    async with at_desk(save) as (player, desk):
        read, journal = [], desk.session.journal
        desk.session.journal = lambda **asked: read.append(asked["limit"]) or journal(**asked)
        await player.press("6")
        assert read == [PAGE]
        for n in reversed(range(2 * PAGE)):
            assert f"<{n}>" in player.selected
            await player.press("up")
        await player.press("L")
        assert "<0>" in player.text


async def test_a_career_is_opened_from_another_tab_and_remembered(save):
    async with at_desk(save) as (player, desk):
        leader = desk.campaign.fighter(desk.band.leader)
        player.app.attempt(lambda: desk.show_journal(leader.id))
        assert leader.name in player.selected
    async with at_desk(save) as (player, desk):
        assert f"Career: {leader.name}" in player.text
        await player.press("f down enter")
        assert f"Every line: {desk.campaign.roster(desk.warband)[1].name}" in player.text
