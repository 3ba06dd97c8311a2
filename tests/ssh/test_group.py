"""Two players in one campaign, each seated by a line of `authorized_keys`."""

import shlex
import time

import pytest

from data.words.voice import Voice
from domain.core.say import say
from domain.orders.seats import CORRECTIONS, SetSeatRight
from saves.play.session import Session
from tests.support.sshd import WARBAND
from tui.screens.shell.other_players import POLL_SECONDS

SOAK = "to soak?"


def words(message, **values):
    return Voice("en")(say(message, **values))


def campaign_of(save):
    with Session.open(save, read_only=True) as session:
        return session.campaign


def question_of(save):
    with Session.open(save, read_only=True) as session:
        return session.pending and session.pending.question


def look(player):
    """Takes a moment over what has arrived: a key sent at once counts as meant for the old view."""
    player.settle(quiet=6 * POLL_SECONDS)


def seat_line(save, warband, key):
    """As people have written it by hand, with the warband's name."""
    command = shlex.join([str(WARBAND), "--save", str(save), "--as", warband])
    return f'restrict,pty,command="{command}" {key}'


@pytest.fixture
def seat(server, save):
    """Gives a warband's player a key, and connects with it."""

    def connect(band, *command):
        key = f"player{band.id}"
        server.authorize(seat_line(save, band.name, server.new_key(key)))
        player = server.connect(key, *command)
        player.wait_for(band.name, "Help")
        return player

    return connect


def test_a_blow_passes_between_two_seats(seat, save, blow):
    attacker, defender = seat(blow.attacker), seat(blow.defender)
    before = campaign_of(save)

    defender.type(f"2:{blow.line}\r")
    defender.wait_for(words("seats.only_own", warband=blow.defender.name))
    assert (campaign_of(save), question_of(save)) == (before, None)
    defender.press("escape")
    defender.wait_for("? Help")

    attacker.type(f"2:{blow.line}")
    attacker.wait_for(blow.line)
    given = time.monotonic()
    attacker.press("enter")
    defender.wait_for(SOAK, "y Yes")
    print(f"From one seat's key to the other's screen: {time.monotonic() - given:.2f} s")
    soak = question_of(save)
    assert (soak.id, soak.warband) == ("soak", blow.defender.id)

    attacker.wait_for("Waiting for")
    attacker.press("escape")
    attacker.wait_for("? Help")
    look(attacker)
    attacker.press("y 6")
    attacker.wait_for("[6 Journal]")
    defender.press("u")
    defender.wait_for(words("seats.not_your_order"))
    assert question_of(save) == soak

    attacker.press("2")
    look(defender)
    defender.press("y")
    for player in (attacker, defender):
        player.wait_for("spends a benny to soak")


def test_each_undoes_his_own_order_whatever_the_other_has_done(seat, save):
    bands = campaign_of(save).warbands
    players = [seat(band) for band in bands]
    for player in players:
        player.press("6")
    for band, giver, other in zip(bands, players, players[::-1], strict=True):
        name = f"Renamed{band.id}"
        giver.type(f"1r\x15{name}\r6")
        other.wait_for(name)

    for done, giver in enumerate(players, 1):
        look(giver)
        giver.press("u")
        giver.wait_for("Undone")
        giver.press("u")
        giver.wait_for(words("saves.nothing_to_undo"))
        names = [one.name for one in campaign_of(save).fighters if "Renamed" in one.name]
        assert names == [f"Renamed{band.id}" for band in bands[done:]]


def test_the_forced_command_runs_in_place_of_the_clients(seat, save, tmp_path):
    own, other = campaign_of(save).warbands
    wish = [WARBAND, "--save", save, "export", "--format", "json", "--output", tmp_path / "asked"]
    player = seat(own, shlex.join(map(str, wish)))
    assert not player.shows(other.name)
    player.press("q")
    assert player.wait_for_exit() == 0
    assert not (tmp_path / "asked").exists()


def test_no_file_picker_opens_in_a_seat(seat, save):
    with Session.open(save) as referee:  # Or importing would be refused as a correction.
        referee.give(SetSeatRight(0, CORRECTIONS, True))
    player = seat(campaign_of(save).warbands[0])
    for keys, refusal in [("H", "referee_only"), ("I enter", "no_files")]:
        player.press(keys)
        player.wait_for(words(f"seats.{refusal}"))
        assert not player.shows(words("imports.pick_file"))
