"""A visit's own process, from the fork to its exit status."""

import fcntl
import gc
import os
import pkgutil
import resource
import sys
import termios
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from data.words import dictionary
from data.words.voice import LANGUAGES, WORDS, catalogue
from domain.core.say import Problem
from saves.db import codec
from saves.hosting.guests import folder_of
from saves.play.session import Session
from tui.console import CRASHED
from tui.server.ticket import Ticket, encoding_of

# Named and not imported, since the commands stand above the server.
_ENTRANCE = "tui.cli.guest"
_SHARED_MODULES = (_ENTRANCE, "tui.cli.root", "tui.launch", "tui.terminal.driver")
_SHARED_PACKAGES = ("domain", "data.packs", "saves.db", "tui.screens")


def warm_up() -> None:
    """Loads, once for all visits, what the app would load late."""
    for name in _SHARED_MODULES:
        import_module(name)
    for package in _SHARED_PACKAGES:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    for language in LANGUAGES:
        for area in (WORDS / language).glob("*.toml"):
            catalogue(language, area.stem)
    dictionary.analyzer()
    with suppress(OSError, Problem), TemporaryDirectory() as folder:
        _rehearse(Path(folder, "rehearsal.warband"))


def _rehearse(path: Path) -> None:
    """An empty campaign fills the caches: the stock pack, and the rows' readers and writers."""
    Session.create(path, "Rehearsal").close()
    with Session.open(path) as session:
        for table in ("campaign", "battle", "account", *codec.LISTS):
            codec.adapter(codec.row_type(table, session.rules))


def run(save: Path, ticket_pipe: int, streams: list[int]) -> int:
    _take_streams(streams)
    with os.fdopen(ticket_pipe, "rb") as pipe:
        ticket = Ticket.of_line(pipe.readline())
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # His home is not the referee's, whose settings and other campaigns are none of his business.
    os.environ.update(ticket.environment, WARBAND_HOME=str(folder_of(save)))
    _reopen_streams(encoding_of(ticket.environment))
    gc.enable()
    status = _exit_status(save, ticket)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    return status


def _take_streams(streams: list[int]) -> None:
    os.setsid()
    for number, handle in enumerate(streams):
        os.dup2(handle, number)
        os.close(handle)
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def _reopen_streams(encoding: str) -> None:
    """Python made its own for the nursery's files, and remembers what kind those were."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        mode = "w" if number else "r"
        stream = os.fdopen(number, mode, encoding=encoding, errors="replace", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _exit_status(save: Path, ticket: Ticket) -> int:
    """Does what the interpreter would at its end, which a forked process never reaches."""
    sys.excepthook = lambda *_: None  # Until the app sets its own: a traceback shows paths.
    try:
        try:
            return int(import_module(_ENTRANCE).run_as(save, ticket.guest, ticket.command))
        except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001 - the hook reports it
            sys.excepthook(type(error), error, error.__traceback__)
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else CRASHED
    return CRASHED
