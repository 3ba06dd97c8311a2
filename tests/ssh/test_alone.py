"""One player with an ordinary key, through a real OpenSSH server."""

import shlex

import pytest

from domain.core.table import YES
from saves.play.session import Session
from tests.support.remote_screen import wait_until
from tests.support.sshd import WARBAND, living_processes

SOAK = "to soak?"


@pytest.fixture
def warband(server, save):
    """The remote command line, with any further options."""
    server.authorize(server.new_key("anna"))
    return lambda *options: shlex.join([str(WARBAND), "--save", str(save), *options])


def state_of(save):
    with Session.open(save, read_only=True) as session:
        return session.campaign, session.pending and session.pending.events


@pytest.mark.parametrize(
    ("language", "roster", "journal", "keys"),
    [("en", "[1 Roster]", "[6 Journal]", "q"), ("ru", "[1 Отряд]", "[6 Журнал]", "й")],
)
def test_the_app_runs_and_quits(server, warband, language, roster, journal, keys):
    anna = server.connect("anna", warband("--lang", language))
    anna.wait_for(roster, "The Lantern Watch", "╭")
    anna.press("6")
    anna.wait_for(journal)
    anna.press(keys)
    assert anna.wait_for_exit() == 0


def test_without_a_terminal_it_says_how_to_get_one(server, warband):
    done = server.run("anna", warband())
    assert (done.returncode, done.stdout) == (2, "")
    assert "ssh -t" in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_nothing_is_sent_while_idle(server, warband, blow):
    anna = server.connect("anna", warband())
    anna.wait_for("[1 Roster]")
    for keys, words in [("", "[1 Roster]"), (f"2:{blow.line}", blow.line), ("\r", SOAK)]:
        anna.type(keys)
        anna.wait_for(words, "Help")
        anna.settle()
        assert anna.read(1.2) == b"", words


@pytest.mark.skipif(not living_processes(), reason="needs /proc, to look for orphans")
def test_a_dropped_line_leaves_no_orphan_and_loses_nothing(server, warband, save, blow):
    anna = server.connect("anna", warband())
    anna.wait_for("[1 Roster]")
    anna.type(f"2:{blow.line}\r")
    anna.wait_for(SOAK, "Yes")
    anna.settle()
    asked, remote = anna.text, server.descendants()
    assert remote
    with Session.open(save, read_only=True) as session:
        _, unbroken = session.pending.answered([YES], session.campaign, session.rules)

    anna.process.kill()
    wait_until(lambda: not remote & set(living_processes()), lambda: f"orphans among {remote}")

    anna = server.connect("anna", warband())
    anna.wait_for(*asked.splitlines()[:12])  # The map and the question, but not the order line.
    anna.press("y")
    anna.wait_for("spends a benny to soak")
    assert state_of(save) == (unbroken.campaign, unbroken.question and unbroken.events)
