"""Fights a matchup's battles on a pool of processes, in the background."""

import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stderr, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Event, Thread

from data.packs.stock import make_rules
from domain.core.say import Say, say
from domain.opponent.simulation import Matchup
from domain.opponent.simulation_tally import Tally
from domain.ruleset.protocol import Rules

MOST_JOBS = 61 if os.name == "nt" else 256  # Windows can wait for no more.
_AHEAD = 8  # Battles queued for each worker, so that one long battle leaves nobody idle.
_GLANCE = 0.05  # Seconds between looks at whether the run is cancelled.

_work: tuple[Matchup, Rules]  # Set in each worker as it starts.


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_JOBS)


class Simulation:
    """`tally` is always that of the first so many battles, whatever the number of jobs."""

    def __init__(self, matchup: Matchup, battles: int, jobs: int | None = None) -> None:
        self.matchup = matchup
        self.battles = battles
        self.jobs = min(jobs or cores(), battles)
        self.tally = Tally()
        self.failure: Say | None = None
        self._cancelled, self._ended = Event(), Event()

    def start(self) -> None:
        Thread(target=self._run, name="simulation").start()

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended, and its workers with it."""
        return self._ended.wait(seconds)

    def _run(self) -> None:
        try:
            with _pool(self.matchup, self.jobs) as pool:
                self._gather(pool)
        except BrokenProcessPool:
            self.failure = say("simulate.worker_lost")
        except OSError as error:
            self.failure = say("simulate.no_workers", cause=error.strerror or "")
        finally:
            if self.tally.battles < self.battles and not (self.is_cancelled or self.failure):
                self.failure = say("simulate.worker_lost")
            self._ended.set()

    def _gather(self, pool: ProcessPoolExecutor) -> None:
        queued: deque[Future[Tally]] = deque()
        while self.tally.battles < self.battles and not self.is_cancelled:
            number = self.tally.battles + len(queued)
            if number < self.battles and len(queued) < _AHEAD * self.jobs:
                queued.append(pool.submit(_fight, number))
            elif wait([queued[0]], _GLANCE).done:
                self.tally += queued.popleft().result()


@contextmanager
def _pool(matchup: Matchup, jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Workers live while the lifeline is open. It closes with this process, however that ends."""
    context = get_context("spawn")
    far_end, lifeline = context.Pipe(duplex=False)
    with far_end, lifeline:
        with _quiet_tracker():
            pool = ProcessPoolExecutor(jobs, context, _enlist, (matchup, far_end))
        # Workers inherit this thread's mask, so Ctrl+C cannot catch one that is still starting.
        _block("SIGINT")
        try:
            yield pool
        finally:
            lifeline.close()
            pool.shutdown()


@contextmanager
def _quiet_tracker() -> Iterator[None]:
    """For the process that Python starts with a first pool, to free its locks after a crash.

    It needs a real standard error, which Textual has replaced. It must outlast a hang-up to do its
    work, and has no reason to warn the player that it did.
    """
    _block("SIGHUP")
    sys.warnoptions.append("ignore:resource_tracker")
    try:
        with redirect_stderr(sys.__stderr__):
            yield
    finally:
        sys.warnoptions.pop()


def _block(name: str) -> None:
    if os.name == "posix":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.Signals[name]])


def _enlist(matchup: Matchup, lifeline: Connection) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()
    _work = matchup, make_rules(matchup.pack, matchup.campaign.options)


def _leave_when_cut(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)


def _fight(number: int) -> Tally:
    matchup, rules = _work
    return matchup.fight(rules, number)
