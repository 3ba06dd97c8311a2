"""`warband serve` on loopback, on a port that the system picks, and OpenSSH's client for it."""

import json
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import asyncssh

from saves.hosting.guests import GuestList
from tests.support.remote_screen import PATIENCE, Terminal
from tests.support.sshd import HOST, living_processes, program

ROOT = Path(__file__).parents[2]
_WITH_LIMITS = """
import json, sys
from tui.cli import main, serve
serve.LIMITS = serve.Limits(**json.loads(sys.argv[1]))
sys.exit(main(sys.argv[2:]))
"""


class Hosted:
    """Keys and the server's log lie in `folder`. It can be started again after it has stopped."""

    def __init__(self, save, folder, **limits):
        self._ssh, self._keygen = map(program, ("ssh", "ssh-keygen"))
        self.save, self.folder, self.guests = save, folder, GuestList(save)
        self._limits, self._numbers, self._terminals = limits, count(), []
        self.env = {"PATH": os.defpath, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        folder.mkdir(exist_ok=True)

    def __enter__(self):
        arguments = ["--lang", "en", "--save", self.save, "serve", "--port", "0", "--json"]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _WITH_LIMITS, json.dumps(self._limits), *arguments],
                cwd=ROOT,
                env=os.environ | {"WARBAND_HOME": str(self.folder / "home")},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        line = self.process.stdout.readline()
        assert line, self.log
        self.ready = json.loads(line)
        self.port = self.ready["port"]
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def hang_up(self):
        while self._terminals:
            self._terminals.pop().close()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def new_key(self):
        key = self.folder / f"key{next(self._numbers)}"
        subprocess.run([self._keygen, "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        return key

    def fingerprint(self, key):
        return subprocess.check_output([self._keygen, "-lf", key], text=True).split()[1]

    def seated(self, role, warband=0):
        """A new key that has a seat already."""
        key = self.new_key()
        self.guests.admit(self.guests.invite(role, warband), self.fingerprint(key))
        return key

    def client(self, key, *command, user="anyone", options=()):
        """Of two values for an option, `ssh` takes the first."""
        usual = (
            f'UserKnownHostsFile="{self.folder}/known_hosts"',
            "GlobalKnownHostsFile=/dev/null",
            "HostKeyAlias=warband",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            "BatchMode=yes",
            f'IdentityFile="{key}"' if key else "IdentityFile=none",
        )
        return [
            *(self._ssh, "-F", os.devnull, "-p", str(self.port), "-l", user, *options),
            *(f"-o{option}" for option in usual),
            *("--", HOST, *command),
        ]

    def run(self, key, *command, text="", env=(), **how):
        """`ssh host COMMAND`, with no terminal, to its end."""
        return subprocess.run(
            self.client(key, *command, **how),
            env=self.env | dict(env),
            input=text,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            start_new_session=True,  # It must not ask for anything on the tester's terminal.
        )

    def connect(self, key, *command, env=(), size=(80, 24), **how):
        self._terminals.append(
            Terminal(self.client(key, *command, **how), self.env | dict(env), size)
        )
        return self._terminals[-1]

    def scripted(self, keys, user="anyone", **options):
        """asyncssh's client, for what OpenSSH's will not do."""
        settings = {"known_hosts": None, "config": None, "agent_path": None, "username": user}
        return asyncssh.connect(HOST, self.port, client_keys=keys, **settings, **options)

    def family(self):
        """The pids of the server, its nursery, and the visits' processes, in that order."""
        parents, family = living_processes(), [self.process.pid]
        for elder in family:
            family.extend(pid for pid, parent in parents.items() if parent == elder)
        return family
