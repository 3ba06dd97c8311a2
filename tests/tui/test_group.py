"""An app, and someone else at the same save."""

import io
import sys
from contextlib import asynccontextmanager

import pytest

from domain.orders.computer import SetComputer
from domain.orders.fighting import EndTurn
from domain.orders.roster import Dismiss, KeepNotes, Rename
from domain.orders.seats import CORRECTIONS
from domain.orders.warbands import AdjustTreasury, Disband
from saves.campaigns import library
from saves.campaigns.check import check
from saves.campaigns.sample import create_sample
from tests.support.group import until_a_blow_asks_the_enemy
from tests.support.keys import playing
from tests.support.saves import start_battle
from tui.cli.root import run
from tui.launch import make_app

STALE = "changed in another window"


@pytest.fixture
def other(tmp_path):
    with create_sample(tmp_path / "club.warband", "en") as session:
        session.give(SetComputer(session.campaign.warbands[1].id, ""))
        yield session


@pytest.fixture
def bands(other):
    return other.campaign.warbands


@asynccontextmanager
async def window(other, band=None):
    async with playing(make_app(other.path, "en", seat=band and band.name)) as player:
        yield player


def poll(player, times=3):
    """By default, long enough for the change to have been seen."""
    for _ in range(times):
        player.app.shelf.poll()


def campaign_of(player):
    return player.app.shelf.desk.campaign


async def test_a_poll_shows_anothers_order_and_otherwise_draws_nothing(other, bands, monkeypatch):
    async with window(other) as player:
        other.give(Rename(bands[0].id, other.campaign.roster(bands[0].id)[1].id, "Zebedee"))
        poll(player, 1)
        assert "Zebedee" in player.text
        drawn = []
        monkeypatch.setattr(player.app, "redraw", lambda: drawn.append(True))
        poll(player)
        assert not drawn


async def test_typed_text_and_the_cursor_outlast_another_warbands_order(other, bands):
    async with window(other, bands[0]) as player:
        await player.press("down r ctrl+u")
        await player.type("Half")
        other.give(AdjustTreasury(bands[1].id, 5, "gift"))
        poll(player, 1)
        await player.type("way")
        await player.press("enter")
        assert "Halfway" in player.selected


async def test_a_key_on_a_view_only_just_replaced_is_refused(other, bands):
    async with window(other) as player:
        await player.press("down")
        other.give(Dismiss(bands[0].id, other.campaign.roster(bands[0].id)[1].id))
        poll(player, 1)
        await player.press("b")
        assert STALE in player.text
        assert campaign_of(player) == other.campaign
        poll(player)
        await player.press("b")
        assert campaign_of(player) != other.campaign


async def test_a_form_older_than_the_change_is_refused_once_and_keeps_its_text(other, bands):
    async with window(other) as player:
        await player.press("r ctrl+u")
        await player.type("Mine")
        other.give(KeepNotes(bands[0].id, bands[0].leader, "theirs"))
        poll(player)
        await player.press("enter")
        assert STALE in player.text
        await player.press("enter")
        assert "Mine" in [one.name for one in campaign_of(player).fighters]


@pytest.mark.parametrize("keys", ["enter", "g", "n", "e", "5", "2 f", "W"])
async def test_whatever_is_in_view_may_be_gone(other, bands, keys):
    async with window(other) as player:
        await player.press(f"down {keys}")
        own = other.campaign.roster(bands[0].id)
        gone = [Dismiss(bands[0].id, one.id) for one in own if one.id != bands[0].leader]
        for orders in (gone, [Disband(bands[1].id)], [Disband(bands[0].id)]):
            for order in orders:
                other.give(order, unattended=True)
            poll(player)
        assert "has no warband" in player.text


async def test_the_soak_is_asked_of_one_seat_while_the_other_waits(other, bands):
    blow = until_a_blow_asks_the_enemy(other)
    own, enemy = bands if blow.warband == bands[0].id else bands[::-1]
    async with window(other, own) as striker, window(other, enemy) as struck:
        await struck.press("2")
        assert "Waiting for" in struck.footer
        striker.app.attempt(lambda: striker.app.shelf.desk.give(blow))
        revision = striker.app.shelf.desk.session.revision
        await striker.press("y enter u")
        assert f"Waiting for {enemy.name.replace('The ', 'the ')}" in striker.text
        poll(struck)
        assert struck.app.shelf.desk.session.revision == revision
        await struck.press("y")
        poll(striker)
        assert striker.app.shelf.desk.session.revision == revision + 1
        assert striker.app.notice is None


async def test_two_windows_drive_the_computer_harmlessly(other, bands):
    other.give(SetComputer(bands[1].id, "simple"))
    other.give(start_battle(other))
    other.give(EndTurn(bands[0].id))
    async with window(other) as first, window(other) as second:
        for player in (first, second):
            await player.press("2")
        while first.timers or second.timers:
            first.tick()
            second.tick()
            assert STALE not in first.text + second.text
        other.refresh()
        assert other.campaign.battle.phase == "fight"
        assert not other.awaits_computer
    assert check(other.path) == []


async def test_a_seat_is_refused_the_referees_keys_with_a_reason(other, bands):
    async with window(other, bands[0]) as player:
        for keys in ("C", "O", "H", "F", "I", "T", "e", "t", "m", "2 i", "7 e", "tab n"):
            await player.press(keys)
            assert player.app.notice.error, keys
            assert player.app.notice.message.id.startswith("seats."), keys
            assert len(player.app.pages) == 1


async def test_a_seat_pastes_and_copies_but_touches_no_file(other, bands):
    async with window(other) as referee:
        await referee.press("O s")
        while referee.app.page.current != CORRECTIONS:
            await referee.press("down")
        await referee.press("enter")
        assert campaign_of(referee).seat_rights == (CORRECTIONS,)
    async with window(other, bands[0]) as player:
        await player.press("I home enter")
        assert "reads and writes no files" in player.text
        await player.press("escape X enter w")
        assert "reads and writes no files" in player.text
        await player.press("c")
        assert bands[0].name in player.app.clipboard


async def test_a_seat_keeps_its_place_and_language_out_of_the_hosts_library(other, bands, capsys):
    before = (library.last_opened(), library.language())
    async with window(other, bands[1]) as player:
        await player.press("5 L")
    assert (library.last_opened(), library.language()) == before
    for band, tab in zip(bands, ("roster", "market"), strict=True):
        async with window(other, band) as player:
            assert (player.app.shelf.desk.warband, player.app.shelf.desk.tab) == (band.id, tab)
    assert run(["--save", str(other.path), "--as", bands[1].name, "show"]) == 0
    assert "казн" in capsys.readouterr().out


def test_the_commands_obey_the_seat(other, bands, tmp_path, monkeypatch):
    def seat(band, *words, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return run(["--save", str(other.path), "--as", band.name, *map(str, words)])

    file = tmp_path / "turn.txt"
    other.give(start_battle(other))
    assert run(["--save", str(other.path), "--as", "Nobody", "show"]) == 2
    assert seat(bands[1], "--as", bands[0].name, "show") == 2
    for words in (["export"], ["new", "X"], ["orders", file], ["report", "--output", file]):
        assert seat(bands[0], *words) == 1
    assert seat(bands[1], "orders", "-", typed="end") == 1
    assert not file.exists()
    assert not other.refresh()
    assert seat(bands[0], "orders", "-", typed="end") == 0
    assert other.refresh()
    assert seat(bands[1], "report") == 0
