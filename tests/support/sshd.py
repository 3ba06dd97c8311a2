"""A private OpenSSH server on loopback, whose keys and settings all lie in one folder."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.remote_screen import PATIENCE, Terminal, wait_until

HOST = "127.0.0.1"
WARBAND = Path(sysconfig.get_path("scripts"), "warband")
CONFIG = """\
ListenAddress {host}:{port}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/authorized_keys"
PidFile none
AuthenticationMethods publickey
PermitUserRC no
DisableForwarding yes
PrintLastLog no
PrintMotd no
# A temporary folder has a parent that anyone may write to.
StrictModes no
SetEnv "HOME={folder}" "WARBAND_HOME={folder}/home" LC_ALL=C.UTF-8 "PYTHONPATH={code}"
"""


def program(name):
    """Its full path. A missing one skips the test, but in CI fails it."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/local/sbin")
    if found and os.name == "posix":
        return found
    why = f"needs OpenSSH's {name} on a POSIX system (Debian: openssh-server, openssh-client)"
    return pytest.fail(why) if os.environ.get("CI") == "true" else pytest.skip(why)


def living_processes():
    """Each one's parent, by pid. Empty on a system without Linux's /proc."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = stat.read_bytes().rpartition(b")")[2].split()
            if state != b"Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


class Server:
    """Lets in the user who runs the tests, by the keys given to `authorize` alone."""

    def __init__(self, folder):
        self._sshd, self._ssh, self._keygen = map(program, ("sshd", "ssh", "ssh-keygen"))
        self._folder = folder
        self._terminals = []
        self._env = {"PATH": os.defpath, "TERM": "xterm-256color"}
        folder.mkdir()
        host_key = self.new_key("host")
        with socket.create_server((HOST, 0)) as free:
            self._port = free.getsockname()[1]
        (folder / "known_hosts").write_text(f"[{HOST}]:{self._port} {host_key}\n")
        code = os.environ.get("PYTHONPATH", "")  # It must run the code that is under test.
        config = CONFIG.format(host=HOST, port=self._port, folder=folder, code=code)
        (folder / "config").write_text(config)

    def __enter__(self):
        command, log = [self._sshd, "-f", self._folder / "config"], self._folder / "log"
        _make_privilege_folder(command)
        log.touch()
        self._process = subprocess.Popen([*command, "-D", "-E", log], stdin=subprocess.DEVNULL)

        def listening():
            assert self._process.poll() is None, log.read_text()
            return "Server listening" in log.read_text()

        try:
            wait_until(listening, log.read_text)
        except AssertionError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for pid in self.descendants():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for terminal in self._terminals:
            terminal.close()
        self._process.terminate()
        self._process.wait(PATIENCE)

    def new_key(self, name):
        """Makes a key pair, and returns the public half as `authorized_keys` has it."""
        options = ["-q", "-t", "ed25519", "-N", "", "-C", name, "-f", self._folder / name]
        subprocess.run([self._keygen, *options], check=True)
        return (self._folder / f"{name}.pub").read_text().strip()

    def authorize(self, line):
        with (self._folder / "authorized_keys").open("a", encoding="utf-8") as keys:
            keys.write(f"{line}\n")

    def connect(self, key, *command):
        """`ssh -t host COMMAND`, on a terminal."""
        self._terminals.append(Terminal(self._client(key, "-t", command), self._env))
        return self._terminals[-1]

    def run(self, key, *command, typed=""):
        """`ssh host COMMAND`, with no terminal, to its end."""
        return subprocess.run(
            self._client(key, "-T", command),
            env=self._env,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def descendants(self):
        """The pids of all that runs under the server."""
        parents, family = living_processes(), [self._process.pid]
        for elder in family:
            family.extend(pid for pid, parent in parents.items() if parent == elder)
        return set(family[1:])

    def _client(self, key, terminal, command):
        options = (
            f'UserKnownHostsFile="{self._folder}/known_hosts"',
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=yes",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            "BatchMode=yes",
        )
        return [
            *(self._ssh, terminal, "-F", os.devnull, "-p", str(self._port)),
            *("-i", self._folder / key, *(f"-o{option}" for option in options), HOST, *command),
        ]


def _make_privilege_folder(sshd):
    """Run by root, sshd needs an empty folder that is usually made by the system's service."""
    trial = subprocess.run([*sshd, "-t"], capture_output=True, text=True)
    if missing := re.search(r"Missing privilege separation directory: (\S+)", trial.stderr):
        Path(missing[1]).mkdir(mode=0o755, exist_ok=True)
