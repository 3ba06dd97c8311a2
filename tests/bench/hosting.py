"""Measures `warband serve` on loopback, through OpenSSH's client (Linux only).

Run by hand: python -m tests.bench.hosting club
             python -m tests.bench.hosting kills [--kills N] [--seed N]
`club` seats 32 players in 16 battles. `kills` kills the server while four players give orders.
Exit status 1 means a missed target.
"""

import argparse
import os
import re
import select
import signal
import sys
import tempfile
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from data.words.voice import Voice
from saves.campaigns.check import check
from saves.disk import logs
from saves.play.session import Session
from tests.bench import termprobe
from tests.bench.league import begin_battles, founded
from tests.support.hosted import Hosted
from tests.support.remote_screen import Terminal, wait_until
from tests.support.sshd import living_processes

FLOOR = (sys.executable, str(Path(__file__).with_name("floor_app.py")))
ASKS_NAME = Voice("en")("roster.new_name")
IDLE_SECONDS, KEYS, ORDERS, BUSY_PLAYERS = 10, 60, 16, 4


def pss_mib(pids):
    rows = (Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines() for pid in pids)
    return sum(int(row.split()[1]) for own in rows for row in own if row[:4] == "Pss:") / 1024


def drain(players, quiet):
    """Reads everyone until all are silent. Returns the bytes read."""
    lines, size = {player._line: player for player in players}, 0
    while ready := select.select(lines, [], [], quiet)[0]:
        size += sum(len(lines[line].read(0)) for line in ready)
    return size


def key_times(terminals):
    """They take turns, so that a busy machine slows them alike."""
    times = [[] for _ in terminals]
    for number in range(KEYS):
        for own, terminal in zip(times, terminals, strict=True):
            repaint = termprobe.press(terminal._line, ("down", "up")[number % 2], 0.05)
            assert repaint, terminal.text
            own.append(repaint[0])
    return map(median, times)


def order_delay(players, giver, other, random):
    """From the Enter that gives the order to the last byte of its repaint on the other's screen."""
    giver.type(":end")
    drain(players, 0.5 + random.random() / 4)
    began = time.perf_counter()
    giver.type("\r")
    assert select.select([other._line], [], [], 5)[0], giver.text
    for _ in termprobe.chunks(other._line, 0.04, 5):
        shown = time.perf_counter()
    giver.type("\x1b")
    drain(players, 0.7)
    return shown - began


def club(folder, _arguments):
    pairs = begin_battles(save := folder / "club.warband")
    with Hosted(save, folder / "ssh") as server:
        seats = {}
        for number, band in enumerate(band for pair in pairs for band in pair):
            language = ("en_US", "ru_RU")[number % 2]
            options = [f"-oSetEnv=LANG={language}.UTF-8"]
            seats[band.id] = server.connect(server.seated("player", band.id), options=options)
        players = list(seats.values())
        for player in players:
            player.wait_for("╭")
        seated = pss_mib(server.family())
        for keys in ("\x1b", "1", "5", "6", "7", "2"):  # Each has looked around.
            for player in players:
                player.type(keys)
            drain(players, 0.6)
        with Session.open(save, read_only=True) as session:
            turns = []
            for pair in pairs[:ORDERS]:
                battle = session.campaign.battlefield_of(pair[0].id)
                mover = battle.side(battle.turn).warband
                turns.append(sorted((band.id for band in pair), key=lambda one: one != mover))
        random = Random(1)
        delays = [order_delay(players, seats[one], seats[other], random) for one, other in turns]
        drain(players, 3)
        family = server.family()
        assert len(family) == len(players) + 2
        before, began = sum(map(termprobe.cpu_seconds, family)), time.monotonic()
        sent = drain(players, IDLE_SECONDS)
        cpu = (sum(map(termprobe.cpu_seconds, family)) - before) / (time.monotonic() - began)
        with closing(Terminal(FLOOR, server.env)) as floor:
            floor.wait_for("r0c0")
            players[0].type("1")
            drain([floor, *players], 0.5)
            floor_key, roster_key, map_key = key_times([floor, players[0], players[2]])
        print(f"The floor's key takes {floor_key:.1f} ms.")
        return [
            (f"{len(players)} players, MiB of PSS", seated, 1024),
            ("the same after five tabs and a turn", pss_mib(family), 1024),
            ("a key on the roster, times the floor's", roster_key / floor_key, 2),
            ("a key on the map, times the floor's", map_key / floor_key, 2),
            ("another's order shown, median, s", median(delays), 0.3),
            ("another's order shown, longest, s", max(delays), 0.3),
            ("idle, bytes sent", sent, 0),
            ("idle, % of a core", cpu * 100, 5),
        ]


class Renamer:
    """A player who renames a fighter again and again, and notes each name that his roster shows."""

    def __init__(self, terminal, names):
        self.terminal, self._names, self.shown = terminal, names, []
        self._name, self._typed_at = None, 0

    def look(self):
        while self.terminal.read(0):
            pass
        text = self.terminal.text
        if self._name and self._name in text and ASKS_NAME not in text:
            self.shown.append(self._name)
            self._name = None

    def play(self):
        self.look()
        if self._name is None:
            self._name, self._typed_at = next(self._names), time.monotonic()
            self.terminal.type(f"r\x15{self._name}\r")
        elif time.monotonic() > self._typed_at + 0.3:  # It came too soon after the last Enter.
            self._typed_at = time.monotonic()
            self.terminal.type("\r")


def kill_under_load(server, keys, names, random):
    """Every other time on average, all of its processes at once. Returns the names shown."""
    players = [Renamer(server.connect(key), names) for key in keys]
    for player in players:
        player.terminal.wait_for("[1 Roster]")
    family = server.family()
    while not any(player.shown for player in players):
        for player in players:
            player.play()
    moment = time.monotonic() + random.uniform(0, 0.3)
    while time.monotonic() < moment:
        random.choice(players).play()
    for pid in family[::-1] if random.random() < 0.5 else family[:1]:
        os.kill(pid, signal.SIGKILL)
    for player in players:
        with suppress(TypeError):  # How pyte takes a cut sequence with `ssh`'s last words after it.
            player.terminal.wait_for_exit()
            player.terminal.settle(0)
        player.look()
    wait_until(lambda: not set(family) & set(living_processes()), lambda: "orphans")
    return [name for player in players for name in player.shown]


def kills(folder, arguments):
    with founded(save := folder / "club.warband") as session:
        bands = session.campaign.warbands[:BUSY_PLAYERS]
    server = Hosted(save, folder / "ssh")
    keys = [server.seated("player", band.id) for band in bands]
    names = (f"N{number:05}" for number in count())
    shown, lost, cut_short = [], set(), 0
    for number in range(arguments.kills):
        with server:
            shown += kill_under_load(server, keys, names, Random(f"{arguments.seed} {number}"))
        cut_short += logs.beside(save)[1].exists()
        with Session.open(save, read_only=True) as session:
            told = str([line.event.say for line in session.journal(limit=10**6)])
        lost |= set(shown) - set(re.findall(r"N\d{5}", told))
        print(f"{number + 1} kills, {cut_short} in a commit, {len(shown)} orders shown", end="\r")
    print()
    return [("orders shown and lost", len(lost), 0), ("faults in the save", len(check(save)), 0)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("club", "kills"))
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = {"club": club, "kills": kills}[arguments.what](Path(folder), arguments)
    for title, figure, most in rows:
        print(f"{title:<45}{figure:>9.3f}   at most {most}{', MISSED' if figure > most else ''}")
    return int(any(figure > most for _, figure, most in rows))


if __name__ == "__main__":
    sys.exit(main())
