"""One server, shared by these tests, and OpenSSH's own client."""

import asyncio
import json
import os
import signal
import socket
import stat
import subprocess
import time
from pathlib import Path

import asyncssh
import pytest

from domain.orders.computer import PERSON, SetComputer
from saves.campaigns.sample import create_sample
from saves.hosting import address
from saves.hosting.guests import WEEK, GuestList, folder_of
from tests.support.hosted import Hosted
from tests.support.remote_screen import PATIENCE, wait_until
from tests.support.sshd import HOST, living_processes

ROSTER = "[1 Roster]"
INTERACTIVE = ["-oBatchMode=no"]
needs_proc = pytest.mark.skipif(not living_processes(), reason="needs /proc")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with create_sample(folder / "club.warband", "en", seed=1) as session:
        for band in session.campaign.warbands:
            session.give(SetComputer(band.id, PERSON))
        bands = [band.id for band in session.campaign.warbands]
    limits = {"attempts": 4, "input_bytes": 2**20, "flood_seconds": 0.5, "strangers_of_address": 6}
    with Hosted(folder / "club.warband", folder / "ssh", **limits) as server:
        server.bands = bands
        server.anna, server.boris = (server.seated("player", band) for band in bands)
        yield server


@pytest.fixture
def server(running):
    yield running
    running.hang_up()
    assert "Traceback" not in running.log


def is_let_in(server, key, **how):
    return server.run(key, "--version", **how).returncode == 0


def test_the_host_key_is_private_and_is_the_one_announced(server):
    key = folder_of(server.save) / "host_key"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (key, key.parent)] == [0o600, 0o700]
    assert is_let_in(server, server.anna)
    seen = server.fingerprint(server.folder / "known_hosts")
    assert server.ready == {"address": HOST, "port": server.port, "fingerprint": seen}
    assert address.noted(server.save) == address.Address(HOST, server.port)


def test_a_code_ties_a_key_to_a_seat_once_and_is_never_logged(server):
    code, key = server.guests.invite("player", server.bands[1]), server.new_key()
    assert not is_let_in(server, key)
    assert json.loads(server.run(key, "show", "--json", user=code).stdout)["warbands"]
    assert server.guests.guest(server.fingerprint(key)).warband == server.bands[1]
    assert server.run(key, "--version", user="someone").stderr == ""
    assert not is_let_in(server, server.new_key(), user=code)
    wait_until(lambda: server.fingerprint(key) in server.log, lambda: server.log)
    assert code not in server.log
    assert "someone" not in server.log


def test_an_old_code_is_refused(server):
    code = GuestList(server.save, lambda: time.time() - WEEK - 1).invite("watcher")
    assert not is_let_in(server, server.new_key(), user=code)


def test_one_with_no_key_is_told_how_to_make_one_and_keeps_his_code(server):
    code = server.guests.invite("watcher")
    for done in (server.run(None, user=code), server.run(None, options=INTERACTIVE)):
        assert done.returncode == 255
        assert "run `ssh-keygen -t ed25519`" in done.stderr
        assert "выполните `ssh-keygen -t ed25519`" in done.stderr
        assert "password" not in done.stderr
    assert server.guests.invitation(code)


async def test_a_code_is_no_password(server):
    code = server.guests.invite("watcher")
    with pytest.raises(asyncssh.PermissionDenied):
        await server.scripted(None, code, password=code)
    assert server.guests.invitation(code)


async def test_a_code_raced_by_two_keys_goes_to_one(server):
    """Each is told that his key will do before either signs."""
    code, keys = server.guests.invite("watcher"), [server.new_key(), server.new_key()]
    both = asyncio.Barrier(2)

    async def enter(key):
        (pair,) = asyncssh.load_keypairs([key])

        async def sign_async(data, *details):
            await both.wait()
            return pair.sign(data, *details)

        pair.sign_async = sign_async
        try:
            async with server.scripted([pair], code) as connection:
                return (await connection.run("--version")).exit_status == 0
        except asyncssh.PermissionDenied:
            return False

    entered = await asyncio.gather(*map(enter, keys))
    assert sorted(entered) == [False, True]
    assert entered == [bool(server.guests.guest(server.fingerprint(key))) for key in keys]


def only_offered(server, key):
    """A copy of the public half alone: `ssh` offers it, cannot sign, and tries its next key."""
    copy = server.folder / f"offered-{key.name}.pub"
    copy.write_bytes(Path(f"{key}.pub").read_bytes())
    copy.chmod(0o600)
    return ["-v", f"-oIdentityFile={copy}"]


def test_offering_the_referees_key_first_gives_only_ones_own_seat(server):
    offer = only_offered(server, server.seated("referee"))
    done = server.run(server.seated("watcher"), "undo", options=offer)
    assert done.stderr.count("Server accepts key") == 2
    assert done.returncode == 1
    assert "You are here to watch" in done.stderr
    assert not is_let_in(server, server.new_key(), options=offer)


def test_a_code_goes_to_the_key_that_signed_and_not_to_one_that_was_offered(server):
    code, own = server.guests.invite("watcher"), server.new_key()
    offer = only_offered(server, server.anna)
    assert not is_let_in(server, None, user=code, options=offer)
    assert is_let_in(server, own, user=code, options=offer)
    roles = [server.guests.guest(server.fingerprint(key)).role for key in (server.anna, own)]
    assert roles == ["player", "watcher"]


async def test_a_forged_signature_lets_nobody_in(server):
    (forged,), (own,) = (asyncssh.load_keypairs([key]) for key in (server.anna, server.new_key()))
    forged.sign = own.sign
    with pytest.raises(asyncssh.PermissionDenied):
        await server.scripted([forged])


def test_too_many_attempts_end_the_connection(server):
    others = [f"-oIdentityFile={server.new_key()}" for _ in range(4)]
    done = server.run(server.anna, "--version", options=others)
    assert "Too many authentication failures" in done.stderr


def test_loiterers_make_room_for_a_player(server):
    lines = [socket.create_connection((HOST, server.port), PATIENCE) for _ in range(6)]
    try:
        assert all(line.recv(8) == b"SSH-2.0-" for line in lines)
        assert is_let_in(server, server.anna)
        assert b"Too many connections" in b"".join(iter(lambda: lines[0].recv(4096), b""))
    finally:
        for line in lines:
            line.close()


def test_no_shell_or_file_is_reached(server):
    mark = server.folder / "mark"
    for command in (f"touch {mark}", f"show; touch {mark}", f"scp -t {mark}", "serve"):
        assert server.run(server.anna, command).returncode in (1, 2)
    assert not mark.exists()
    assert server.run(server.anna).returncode == 2  # The app, with no terminal.
    done = server.run(server.anna, "sftp", options=["-s"])
    assert "subsystem request failed" in done.stderr


def test_no_port_or_socket_is_forwarded(server):
    own = f"{HOST}:{server.port}"
    assert "open failed" in server.run(server.anna, options=["-W", own]).stderr
    for listener in (f"{HOST}:0", f"{server.folder}/socket"):
        options = ["-oExitOnForwardFailure=yes", "-R", f"{listener}:{own}"]
        assert "forwarding failed" in server.run(server.anna, "show", options=options).stderr


@needs_proc
async def test_no_agent_or_display_is_forwarded(server):
    async with server.scripted([server.anna]) as connection:
        channel, _ = await connection.create_session(asyncssh.SSHClientSession, term_type="xterm")
        cookie = asyncssh.packet.String("MIT-MAGIC-COOKIE-1") + asyncssh.packet.String("00")
        assert not await channel._make_request(b"auth-agent-req@openssh.com")
        assert not await channel._make_request(b"x11-req", b"\0", cookie, bytes(4))


def test_a_client_sets_his_locale_and_nothing_else(server):
    sent = ["-oSetEnv=LANG=ru_RU.UTF-8 WARBAND_SAVE=/nowhere _WARBAND_COMPLETE=bash_source"]
    done = server.run(server.seated("watcher"), "undo", options=sent)
    assert done.returncode == 1
    assert not done.stderr.isascii()


def test_too_long_a_command_and_too_much_input_are_refused(server):
    done = server.run(server.anna, "show " + "x" * 5000)
    assert (done.returncode, "too long" in done.stderr) == (2, True)
    done = server.run(server.anna, "import", "-", text="x" * 3 * 2**20)
    assert (done.returncode, "MiB" in done.stderr) == (2, True)


def test_a_huge_window_is_drawn_at_the_largest_size(server):
    anna = server.connect(server.anna, size=(600, 24))
    anna.wait_for(ROSTER, "╮")
    assert max(map(len, anna.text.splitlines())) == 500


def test_revoking_a_key_ends_its_connections_and_no_other(server):
    key = server.seated("player", server.bands[0])
    gone, anna = server.connect(key), server.connect(server.anna)
    gone.wait_for(ROSTER)
    anna.wait_for(ROSTER)
    server.guests.revoke(server.fingerprint(key))
    gone.wait_for("no longer has a seat", "больше нет места")
    assert gone.wait_for_exit() == 1
    assert not is_let_in(server, key)
    anna.press("q")
    assert anna.wait_for_exit() == 0


@needs_proc
def test_a_crash_touches_nobody_else(server):
    anna = server.connect(server.anna)
    anna.wait_for(ROSTER)
    before = set(server.family())
    boris = server.connect(server.boris)
    boris.wait_for(ROSTER)
    (his,) = set(server.family()) - before
    assert "cryptography" not in Path(f"/proc/{his}/maps").read_text()
    os.kill(his, signal.SIGKILL)
    boris.wait_for("Something failed on the host")
    assert boris.wait_for_exit() == 70
    anna.press("6")
    anna.wait_for("[6 Journal]")
    anna.press("1")
    anna.wait_for(ROSTER)


def test_a_flood_into_a_stalled_terminal_is_cut_off_and_touches_nobody_else(server):
    flood, anna = server.folder / "flood", server.connect(server.anna)
    flood.write_bytes(b"\x1b[B\x1b[A" * 150_000)
    command = server.client(server.boris, options=["-tt"])
    with (
        flood.open() as keys,
        subprocess.Popen(command, env=server.env, stdin=keys, stdout=subprocess.PIPE) as boris,
    ):
        anna.wait_for(ROSTER)  # Meanwhile nobody reads what he is sent.
        assert server.run(server.anna, "show").returncode == 0
        assert b"Keys came faster" in boris.communicate(timeout=PATIENCE)[0]
    assert boris.returncode == 2


@needs_proc
def test_a_dead_nursery_is_started_again(server):
    anna = server.connect(server.anna)
    anna.wait_for(ROSTER)
    _, nursery, *visits = server.family()
    os.kill(nursery, signal.SIGKILL)
    anna.wait_for("Something failed on the host")
    wait_until(lambda: not {nursery, *visits} & set(living_processes()), lambda: "orphans")
    assert is_let_in(server, server.anna)
