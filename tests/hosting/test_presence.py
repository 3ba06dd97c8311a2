"""Who is connected, by the locks that they hold."""

import os

import pytest

from saves.hosting.guests import folder_of
from saves.hosting.presence import ASKED_PER_PROBE, Presence, Visitor

HOST, PLAYER, WATCHER = Visitor("referee"), Visitor("player", 3), Visitor("watcher", 0, "key-1")


@pytest.fixture
def come(tmp_path):
    (save := tmp_path / "club.warband").touch()
    everyone = []

    def come(visitor):
        everyone.append(Presence(save, visitor, makes_folder=visitor != HOST))
        return everyone[-1]

    yield come
    for one in everyone:
        one.leave()


def test_a_solo_player_makes_no_folder_and_is_seen_once_a_guest_has_come(come, tmp_path):
    host = come(HOST)
    assert not host.look()
    assert not folder_of(tmp_path / "club.warband").exists()
    player = come(PLAYER)
    assert host.look() and player.look()
    assert host.visitors == player.visitors == [PLAYER, HOST]
    player.leave()
    assert host.look() and host.visitors == [HOST]


def test_two_windows_are_one_person(come):
    come(PLAYER)
    assert come(PLAYER).visitors == [PLAYER]


def test_one_who_was_killed_is_soon_gone_for_everyone(come):
    killed, *others = (come(one) for one in (WATCHER, PLAYER, HOST, Visitor("player", 4)))
    for one in others * 2:
        one.look()
    os.close(killed._own[1])  # As the system does; his file stays.
    killed._own = None
    for one in others * (ASKED_PER_PROBE + 2):
        if one.is_astir():
            one.look()
    assert [WATCHER in one.visitors for one in others] == [False] * 3


def test_nothing_stirs_until_somebody_comes(come):
    come(WATCHER)
    player = come(PLAYER)
    player.look()
    player.look()
    assert not any(player.is_astir() for _ in range(2 * ASKED_PER_PROBE))
    come(HOST)
    assert player.is_astir()
