"""What each role may do, as the session enforces it below any screen or command."""

from random import Random

import pytest

from domain.core.say import BadInput, Problem, Refusal
from domain.orders.computer import SetComputer
from domain.orders.fighting import EndTurn
from domain.orders.warbands import AdjustTreasury, Disband, FoundWarband, RenameWarband
from saves.campaigns.check import check
from saves.campaigns.sample import create_sample
from saves.exporters.formats import export
from saves.hosting.guests import Guest, GuestList
from saves.play import talk
from saves.play.session import Session
from tests.support.group import until_a_blow_asks_the_enemy
from tests.support.saves import random_order, start_battle


@pytest.fixture
def host(tmp_path):
    with create_sample(tmp_path / "club.warband", "en", seed=1) as session:
        session.give(SetComputer(session.campaign.warbands[1].id, ""))
        yield session


@pytest.fixture
def come(host):
    """Opens a connection of a key, which is admitted in that role if it is new."""
    guests, opened = GuestList(host.path), []

    def come(role, warband=0, key=None):
        key = f"SHA256:{key or role}{warband}"
        guest = guests.guest(key) or guests.admit(guests.invite(role, warband), key)
        opened.append(Session.open(host.path, guest=guest))
        return opened[-1]

    yield come
    for session in opened:
        session.close()


def ids(session):
    return [band.id for band in session.campaign.warbands]


@pytest.mark.parametrize("role", ["watcher", "newcomer"])
def test_an_onlooker_changes_nothing(host, come, role):
    order = AdjustTreasury(ids(host)[0], 5, "gift")
    played = host.give(order)
    host.undo()
    guest, revision = come(role), host.revision
    attempts = [
        *(guest.undo, guest.redo, guest.forget_undo, guest.guest_list),
        lambda: guest.undo(own=True),
        lambda: guest.answer("1"),
        lambda: guest.keep(order, played, revision),
        lambda: guest.give(order, by_computer=True),
        lambda: guest.give(random_order(guest, Random(1)), unattended=True),
        lambda: setattr(guest, "typed_dice", True),
    ]
    for attempt in attempts:
        with pytest.raises(Refusal) as refused:
            attempt()
        assert refused.value.why == guest.why_only_looking()
    assert not host.refresh()


def test_a_player_is_seated_by_id_and_never_falls_to_the_referees_seat(host, come):
    band = ids(host)[1]
    host.give(RenameWarband(band, "Renamed"))
    assert come("player", band).seat == band
    host.give(Disband(band))
    for gone in (band, 0):
        with pytest.raises(Refusal, match="disbanded"):
            Session.open(host.path, guest=Guest("SHA256:gone", "player", gone))


def test_a_remote_referee_gives_any_order_and_has_memos_of_his_own(host, come):
    host.remember("tab", "market")
    referee = come("referee")
    referee.give(AdjustTreasury(ids(host)[1], 5, "gift"))
    referee.remember("language", "ru")
    assert (referee.is_remote, referee.is_referee, referee.recall("tab")) == (True, True, "")
    assert [come(role).recall("language") for role in ("referee", "watcher")] == ["ru", ""]
    assert b"SHA256" not in host.path.read_bytes()


def test_a_newcomer_founds_one_warband_however_many_windows_he_has(host, come):
    first, second = come("newcomer"), come("newcomer")
    first.remember("language", "ru")
    first.give(FoundWarband(0, "Mine"))
    for window in (first, second, second):
        with pytest.raises(Problem):
            window.give(FoundWarband(0, "Another"))
    with pytest.raises(Refusal):
        first.undo()
    host.refresh()
    assert len(ids(host)) == 3
    assert first.seat == second.seat == come("newcomer").seat == ids(host)[-1]
    assert first.recall("language") == "ru"


def test_a_kill_between_founding_and_seating_strands_nobody(host, come, monkeypatch):
    newcomer = come("newcomer")
    with monkeypatch.context() as patch:
        patch.setattr(GuestList, "seat", lambda *_: (_ for _ in ()).throw(SystemExit))
        with pytest.raises(SystemExit):
            newcomer.give(FoundWarband(0, "Mine"))
    back = come("newcomer")
    assert back.campaign.warband(back.seat).name == "Mine"
    assert [one.role for one in GuestList(host.path).guests()] == ["player"]


def test_a_line_is_no_order(host, come):
    host.give(start_battle(host), unattended=True)
    battle = host.campaign.battle
    mover, other = (come("player", battle.side(n).warband) for n in (battle.turn, 3 - battle.turn))
    mover.give(EndTurn(mover.seat), unattended=True)
    other.refresh()
    other.say_a_line("  [b]{0}\x1b[2J\n good luck ")
    assert not mover.refresh()
    mover.undo()
    mover.glance()
    assert [one.text for one in mover.talk] == ["[b]{0}\ufffd[2J good luck"]
    assert check(host.path) == []


def test_a_line_leaves_an_open_question_as_it_is(host, come):
    host.give(until_a_blow_asks_the_enemy(host))
    first, second = (come("player", band) for band in ids(host))
    asked = first.pending
    for player in (first, second):
        player.say_a_line("Well?")
    first.glance()
    assert asked and first.pending is asked
    assert len(first.talk) == 2


def test_talk_is_bounded_and_for_those_in_the_battle(host, come):
    with pytest.raises(Refusal):
        come("player", ids(host)[0]).say_a_line("Too early")
    host.give(start_battle(host), unattended=True)
    host.give(FoundWarband(0, "Third"))
    for outsider in (come("watcher"), come("player", ids(host)[2])):
        with pytest.raises(Refusal):
            outsider.say_a_line("Psst", host.campaign.live_battles[0].number)
    for bad in (" ", "\u200b", "x" * (talk.LONGEST_LINE + 1)):
        with pytest.raises(BadInput):
            host.say_a_line(bad)
    memo = talk.with_line("damaged", talk.Spoken(0, 1, 0, 1, "A", "kept"))
    for _ in range(50):
        memo = talk.with_line(memo, talk.Spoken(0, 2, 0, 2, "B", "flood"))
    assert [one.text for one in talk.read(memo)] == ["kept", *["flood"] * talk.MOST_IN_A_BATTLE]


def test_a_glance_asks_the_database_only_after_a_commit(host, come, monkeypatch):
    watcher = come("watcher")
    watcher.glance()
    with monkeypatch.context() as patch:
        patch.setattr(watcher, "_reading", None)
        assert not (watcher.is_astir() or watcher.glance())
    host.give(AdjustTreasury(ids(host)[0], 5, "gift"))
    assert watcher.is_astir()
    watcher.glance()
    assert watcher.campaign == host.campaign


@pytest.mark.parametrize("role", ["watcher", "referee"])
def test_no_guest_exports_the_seed(come, role):
    with pytest.raises(Refusal, match="no_seed"):
        export(come(role), "json", "en")
