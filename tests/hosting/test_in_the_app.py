"""Guests in the app: the page of who is here, founding, watching, talk, the bell and keys."""

import re
from contextlib import asynccontextmanager

import pytest

from domain.orders.computer import SetComputer
from domain.orders.fighting import EndTurn
from domain.orders.warbands import AdjustTreasury, FoundWarband
from saves.campaigns.sample import create_sample
from saves.hosting.guests import GuestList, folder_of
from saves.play.session import Session
from tests.support.group import until_a_blow_asks_the_enemy
from tests.support.keys import playing
from tests.support.monkey import GuestMonkey
from tests.support.saves import start_battle
from tui.actions import DEFAULT_KEYS, KEYS
from tui.launch import make_app


@pytest.fixture
def host(tmp_path):
    with create_sample(tmp_path / "club.warband", "en", seed=1) as session:
        session.give(SetComputer(session.campaign.warbands[1].id, ""))
        yield session
    KEYS.update(DEFAULT_KEYS)


def admitted(host, role, warband=0):
    guests, key = GuestList(host.path), f"SHA256:{role}{warband}"
    return guests.guest(key) or guests.admit(guests.invite(role, warband), key)


@asynccontextmanager
async def window(host, role=None, warband=0):
    app = make_app(host.path, "en", guest=role and admitted(host, role, warband))
    async with playing(app) as player:
        if type(app.page).__name__ == "InboxPage":
            await player.press("escape")
        yield player


def poll(player, times=3):
    for _ in range(times):
        player.app.shelf.poll()


def sides(host):
    """Starts a battle. The warband that has the turn comes first."""
    host.give(start_battle(host), unattended=True)
    battle = host.campaign.battle
    return battle.side(battle.turn).warband, battle.side(3 - battle.turn).warband


async def test_a_solo_referee_is_told_the_command_and_invites_and_withdraws(host):
    guests = GuestList(host.path)
    async with window(host) as player:
        poll(player)
        await player.press("@")
        assert "warband serve" in player.text
        assert not folder_of(host.path).exists()
        await player.press("n enter c")
        (code,) = re.findall(r"ssh -p 2222 (\w+)@127.0.0.1", player.text)
        assert player.app.clipboard == f"ssh -p 2222 {code}@127.0.0.1"
        assert guests.invitation(code).warband == host.campaign.warbands[0].id
        await player.press("escape")
        assert "7 days left" in player.text
        await player.press("d y")
        assert guests.invitations() == []


async def test_everyone_sees_who_is_here_and_only_the_referee_revokes(host):
    band = host.campaign.warbands[0]
    async with window(host, "referee") as referee:
        async with playing(make_app(host.path, "en", seat=band.name)) as seat:
            poll(referee)
            assert "2 here" in referee.text
            await seat.press("escape @ n d")
            assert "Referee" in seat.text and "referee0" not in seat.text
        admitted(host, "watcher")
        poll(referee)
        assert "2 here" not in referee.text
        await referee.press("@ down d y")
    assert [one.role for one in GuestList(host.path).guests()] == ["referee"]


async def test_a_campaign_with_no_warband_can_invite_and_takes_a_newcomer(tmp_path):
    with Session.create(tmp_path / "bare.warband", "Bare") as bare:
        async with window(bare) as referee:
            await referee.press("@ n enter")
            assert "Invitation: Newcomer" in referee.text
        async with window(bare, "newcomer") as player:
            await player.type("First")
            await player.press("enter")
            assert player.app.shelf.desk.session.seat == player.app.shelf.desk.warband != 0


async def test_a_newcomer_is_led_to_found_his_warband(host):
    async with window(host, "newcomer") as player:
        await player.type("Mine")
        await player.press("enter")
        desk = player.app.shelf.desk
        assert (desk.band.name, desk.session.seat) == ("Mine", desk.warband)
        await player.press("W n")
        assert "Only the referee" in player.text


async def test_a_newcomers_second_window_turns_to_his_warband(host):
    async with window(host, "newcomer") as player:
        with Session.open(host.path, guest=admitted(host, "newcomer")) as other:
            other.give(FoundWarband(0, "Mine"))
        poll(player)
        assert (player.app.shelf.desk.band.name, len(player.app.pages)) == ("Mine", 1)
        assert [one.role for one in player.app.shelf.desk.visitors.here] == ["player"]


@pytest.mark.parametrize("keys", ["C", "B", "H a", "H n", "X enter w", "I enter", "ctrl+z"])
async def test_a_remote_referee_is_kept_from_the_hosts_files(host, keys):
    async with window(host, "referee") as player:
        await player.press(keys)
        assert player.app.notice.error


async def test_a_line_reaches_the_other_side_and_a_watcher_and_stales_no_key(host):
    mover, waiter = sides(host)
    async with (
        window(host, "player", mover) as one,
        window(host, "player", waiter) as other,
        window(host, "watcher") as watcher,
    ):
        for player in (one, other, watcher):
            await player.press("2")
        assert "' Leave a line" in other.footer
        await other.press("'")
        await other.type("[b]go on")
        await other.press("enter")
        for player in (one, watcher):
            poll(player, 1)
            assert player.text.count('"[b]go on"') == 2  # The log and the notice.
        await watcher.press("e")
        assert "here to watch" in watcher.text
        await one.press("e")
        assert host.refresh()
        await one.press("l")
        assert '"[b]go on"' in one.text


async def test_the_bell_rings_once_and_only_for_anothers_order(host, monkeypatch):
    mover, waiter = sides(host)
    async with window(host, "player", waiter) as player:
        rung = []
        monkeypatch.setattr(player.app, "bell", lambda: rung.append(True))
        host.give(EndTurn(mover), unattended=True)
        poll(player)
        assert len(rung) == 1
        host.give(FoundWarband(0, "Third"))
        host.give(AdjustTreasury(host.campaign.warbands[-1].id, 5, "gift"))
        poll(player)
        await player.press("2 e u")
        poll(player)
        assert len(rung) == 1


async def test_the_bell_rings_for_a_question_and_a_line_can_be_left_meanwhile(host, monkeypatch):
    blow = until_a_blow_asks_the_enemy(host)
    (struck,) = set(host.campaign.battle.warbands) - {blow.warband}
    async with window(host, "player", struck) as player:
        rung = []
        monkeypatch.setattr(player.app, "bell", lambda: rung.append(True))
        await player.press("2")
        host.give(blow)
        poll(player)
        await player.press("' o w enter")
        poll(player)
        assert (len(rung), player.text.count('"ow"')) == (1, 2)
        await player.press("enter")
        assert host.refresh()


async def test_a_guest_keeps_his_own_keys(host):
    async with window(host, "watcher") as player:
        await player.press("@ enter")
        await player.paste('[keys]\rtab_market = "ctrl+c"')
        assert player.app.notice.error
        await player.paste('[keys]\rtab_market = "9"')
        await player.press("down down enter f 9 enter escape escape")
        assert "9 Market" in player.text
    async with window(host, "referee"):
        assert KEYS == DEFAULT_KEYS
    async with window(host, "watcher"):
        assert (KEYS["tab_market"], KEYS["language"]) == (("9",), ("f9",))


@pytest.mark.parametrize(
    ("role", "start"),
    [("watcher", "computer"), ("watcher", "evening"), ("newcomer", "rivals"), ("referee", "map")],
)
async def test_random_keys_open_no_file_and_a_watchers_change_nothing(tmp_path, role, start):
    monkey = GuestMonkey(len(start), tmp_path, start, role)
    await monkey.play(70)
    assert monkey.opened == []
    assert role != "watcher" or len(monkey.revisions) == 1
