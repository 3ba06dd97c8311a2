"""Fights a matchup's battles, or whole seasons, on a pool of processes, in the background."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Event, Thread
from typing import Generic, TypeVar

from data.packs.stock import make_rules
from data.reading.causes import system_cause
from domain.core.say import Say, say
from domain.opponent.seasons import Seasons, SeasonTally
from domain.opponent.simulation import Matchup
from domain.opponent.simulation_tally import Tally

MOST_JOBS = 61 if os.name == "nt" else 256  # Windows can wait for no more.
_SAFE_PATH = "PYTHONSAFEPATH"
_GLANCE = 0.05  # Seconds between looks at whether the run is cancelled.

T = TypeVar("T", Tally, SeasonTally)


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_JOBS)


class Run(Generic[T]):
    """`tally` is always that of the first `done` trials, whatever the number of jobs."""

    def __init__(self, plan: Matchup | Seasons, count: int, jobs: int | None, nothing: T) -> None:
        self.plan = plan
        self.count, self.done = count, 0
        self.jobs = min(jobs or cores(), count)
        self.tally: T = nothing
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
            with _workers(self.jobs) as pipes:
                self._gather(pipes)
        except (EOFError, ConnectionError):
            self.failure = say("simulate.worker_lost")
        except OSError as error:
            self.failure = say("simulate.no_workers", cause=system_cause(error))
        finally:
            if self.done < self.count and not (self.is_cancelled or self.failure):
                self.failure = say("simulate.worker_lost")
            self._ended.set()

    def _gather(self, pipes: list[Connection]) -> None:
        numbers = iter(range(self.count))
        ahead: dict[int, T] = {}  # Trials that have ended before an earlier one.
        for pipe in pipes:
            pipe.send(self.plan)
            pipe.send(next(numbers))
        while self.done < self.count and not self.is_cancelled:
            ready = wait(pipes, _GLANCE)
            for pipe in (one for one in pipes if one in ready):
                number, tally = pipe.recv()
                ahead[number] = tally
                if (following := next(numbers, None)) is not None:
                    pipe.send(following)
            while self.done in ahead:
                self.tally += ahead.pop(self.done)
                self.done += 1


class Simulation(Run[Tally]):
    def __init__(self, matchup: Matchup, battles: int, jobs: int | None = None) -> None:
        super().__init__(matchup, battles, jobs, Tally())
        self.matchup, self.battles = matchup, battles


@contextmanager
def _workers(jobs: int) -> Iterator[list[Connection]]:
    """A pipe to each worker. Only he holds its far end, so his death breaks it at any moment.

    A `ProcessPoolExecutor` would wait for ever to hand the matchup to one who died as he started.
    Workers live while the lifeline is open. It closes with this process, however that ends.
    """
    context = get_context("spawn")
    far_lifeline, lifeline = context.Pipe(duplex=False)
    pipes = []
    with far_lifeline, lifeline, ExitStack() as ending:
        with _starting():
            for _ in range(jobs):
                pipe, far_end = context.Pipe()
                pipes.append(ending.enter_context(pipe))
                with far_end:
                    worker = context.Process(target=_serve, args=(far_end, far_lifeline))
                    worker.start()
                ending.callback(worker.join)
                ending.callback(worker.kill)
        yield pipes


@contextmanager
def _starting() -> Iterator[None]:
    """Without a safe path, a stray `random.py` in the current folder would run in each worker."""
    was = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        if os.name == "posix":
            # Python's tracker needs a real standard error, which Textual has replaced. It unblocks
            # SIGINT as it starts, so it goes first.
            with redirect_stderr(sys.__stderr__):
                resource_tracker.ensure_running()
            # Workers inherit this thread's mask, so Ctrl+C cannot catch one that is still starting.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        if was is None:
            os.environ.pop(_SAFE_PATH, None)
        else:
            os.environ[_SAFE_PATH] = was


def _serve(pipe: Connection, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        plan: Matchup | Seasons = pipe.recv()
        rules = make_rules(plan.pack, plan.options)
        while True:
            number = pipe.recv()
            pipe.send((number, plan.fight(rules, number)))


def _leave_when_cut(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
