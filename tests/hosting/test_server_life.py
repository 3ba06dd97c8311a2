"""A server of each test's own: starting, stopping, dying, and running out of room or patience."""

# ruff: noqa: F811 - the fixtures are imported
import asyncio
import os
import signal
import socket
import subprocess
import sys

import asyncssh
import pytest

from domain.core.table import YES
from saves.campaigns.check import check
from saves.disk import logs
from saves.hosting.guests import folder_of
from saves.play.session import Session
from tests.ssh.conftest import blow, save  # noqa: F401
from tests.support.hosted import ROOT, Hosted
from tests.support.remote_screen import PATIENCE, wait_until
from tests.support.sshd import HOST, living_processes
from tui.server.ticket import checked, encoding_of

pytestmark = pytest.mark.skipif(not living_processes(), reason="needs /proc, to look for orphans")
SOAK = "to soak?"


def serve(path, *arguments):
    command = [sys.executable, "-m", "tui", "--lang", "en", "--save", path, "serve", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, cwd=ROOT, **pipes)


def await_end_of(pids):
    wait_until(lambda: not set(pids) & set(living_processes()), lambda: f"orphans among {pids}")


def test_a_dropped_line_and_a_killed_server_both_resume_at_the_same_question(save, blow, tmp_path):
    server = Hosted(save, tmp_path / "ssh")
    attacker, defender = (server.seated("player", band.id) for band in blow[1:])
    with server:
        first = server.ready["fingerprint"]
        server.run(attacker, "orders", "-", text=blow.line)
        boris = server.connect(defender)
        boris.wait_for(SOAK, "Yes")
        _, _, *visits = server.family()
        boris.process.kill()
        await_end_of(visits)
        server.connect(defender).wait_for(SOAK, "Yes")
        family = server.family()
        server.process.kill()
        await_end_of(family)
    with Session.open(save, read_only=True) as session:
        _, unbroken = session.pending.answered([YES], session.campaign, session.rules)

    with server:
        assert server.ready["fingerprint"] == first
        boris = server.connect(defender)
        boris.wait_for(SOAK, "Yes")
        boris.press("y")
        wait_until(lambda: not boris.shows(SOAK), lambda: boris.text, boris.read)
        boris.settle()
        logs.beside(save)[1].touch()  # As a process leaves it that is ended as it starts to write.
        family = server.family()
        for pid in family[:2]:  # systemd signals more than the main process.
            os.kill(pid, signal.SIGTERM)
        boris.wait_for("The server is stopping", "Сервер останавливается")
        assert server.process.wait(PATIENCE) == 0
    assert not set(family) & set(living_processes())
    assert not any(path.exists() for path in logs.beside(save))
    assert not check(save)
    with Session.open(save, read_only=True) as session:
        assert session.campaign == unbroken.campaign


def test_one_who_finds_no_room_is_told_so_and_keeps_his_code(save, tmp_path):
    with Hosted(save, tmp_path / "ssh", connections=2, connections_of_key=1) as server:
        anna, boris, late = (server.seated("referee") for _ in range(3))
        code, newcomer = server.guests.invite("watcher"), server.new_key()
        for key in (anna, boris):
            server.connect(key, options=["-N"])
        wait_until(lambda: server.log.count("connected") == 2, lambda: server.log)
        assert "This key has reached its limit" in server.run(anna, "show").stderr
        assert "The server is full" in server.run(late, "show").stderr
        assert "The server is full" in server.run(newcomer, "show", user=code).stderr
        assert server.guests.invitation(code)


def test_past_a_limit_of_time_one_is_told_which(save, tmp_path):
    limits = {"idle_seconds": 0.3, "command_seconds": 0.3, "unused_seconds": 2}
    with Hosted(save, tmp_path / "ssh", **limits) as server:
        key = server.seated("referee")
        unused, idle = server.connect(key, options=["-N"]), server.connect(key)
        server.connect(key, "import", "-", options=["-T"]).wait_for("The command was stopped")
        idle.wait_for("No key was pressed")
        unused.wait_for("ran nothing")


async def test_a_stalled_terminal_holds_nobody_up_and_is_closed(save, tmp_path):
    """OpenSSH's client would take in two megabytes before it stalled."""
    with Hosted(save, tmp_path / "ssh", stalled_seconds=0.5) as server:
        key = server.seated("referee")
        async with server.scripted([key]) as connection:
            channel, _ = await connection.create_session(
                asyncssh.SSHClientSession, term_type="xterm", term_size=(200, 60), window=1024
            )
            channel.pause_reading()
            channel.write("16" * 200)
            assert (await connection.run("show")).exit_status == 0
            async with asyncio.timeout(PATIENCE):
                while channel.get_exit_status() is None:
                    await asyncio.sleep(0.05)
            assert channel.get_exit_status() == 1


def test_it_says_where_it_is_and_how_to_open_it_up(save):
    with serve(save, "--port", "0") as process:
        told = "".join(process.stdout.readline() for _ in range(5))
        process.send_signal(signal.SIGINT)
        assert "has stopped" in process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == 0
    assert all(part in told for part in ("SHA256:", f"CODE@{HOST}", "--bind 0.0.0.0"))


def test_what_stops_it_from_starting_is_one_plain_message(save):
    def complaint(*arguments):
        with serve(save, *arguments) as process:
            out, error = process.communicate(timeout=PATIENCE)
        assert (process.returncode, out, len(error.splitlines())) == (2, "", 1)
        return error

    with socket.create_server((HOST, 0)) as taken:
        assert "another program has that port" in complaint("--port", str(taken.getsockname()[1]))
    (folder_of(save) / "host_key").write_text("torn")
    assert "key is damaged" in complaint("--port", "0")


def test_only_plain_values_of_a_few_variables_pass():
    asked = {b"TERM": b"../x", b"LANG": b"ru_RU.KOI8-R", b"NO_COLOR": b"1\0", b"PATH": b"here"}
    assert checked(asked) == {"LANG": "ru_RU.KOI8-R"}
    locales = ("ru_RU.KOI8-R", "C", "xx.rot13", "en_US.UTF-16", "de_DE.ISO-8859-15@euro")
    found = [encoding_of({"LANG": one}) for one in locales]
    assert found == ["koi8-r", "utf-8", "utf-8", "utf-8", "iso8859-15"]
