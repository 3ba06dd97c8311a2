"""The fast driver: it patches the screen, survives stray bytes and notices a hang-up.

It rests on Textual's private names, so `speed_up` decides whether it runs.
"""

import os
import select
import socket
import sys
import threading
from typing import NoReturn

from rich.console import COLOR_SYSTEMS

from tui.terminal.keyboard import ESCAPE_SECONDS, WHILE_TYPING, Keyboard
from tui.terminal.patcher import Patcher
from tui.terminal.plain_driver import PlainDriver
from tui.widgets.page_app import PageApp

__all__ = ["HUNG_UP", "Keyboard", "TerminalDriver"]

HUNG_UP = 129  # What a shell reports for a process ended by SIGHUP.
_TICK_SECONDS = 0.05
_KEYS_AHEAD = 512  # Beyond so many, a flood waits in the terminal and not in memory.


class _Alarm(threading.Event):
    """An event that `select` can wait for, so that an idle input thread need never wake."""

    def __init__(self) -> None:
        super().__init__()
        self.bell, self._rope = socket.socketpair()

    def set(self) -> None:
        super().set()
        self._rope.send(b"!")


class TerminalDriver(PlainDriver):
    def attach(self, app: PageApp) -> None:
        super().attach(app)
        self.exit_event = self._alarm = _Alarm()
        self._file = sys.__stdout__  # Standard error may be on its way to a file.
        if self._file:
            self._file.reconfigure(errors="replace")
        system = COLOR_SYSTEMS.get(app.console.color_system or "")
        app.painter = Patcher(self.write, self.show_cursor, system)
        # Textual still lays its screens out, but what it would paint is on the terminal already.
        app._display = lambda screen, renderable: None  # type: ignore[method-assign]
        app._disable_tooltips = app._disable_notifications = True

    def _get_terminal_size(self) -> tuple[int, int]:
        """Asks the terminal itself: `COLUMNS` and `LINES` do not follow a resize."""
        try:
            width, height = os.get_terminal_size(self.fileno)
        except OSError:
            _hang_up()
        return width or 80, height or 24

    def _run_input_thread(self) -> None:
        try:
            self.run_input_thread()
        except Exception as error:  # noqa: BLE001 - handed to the app, which ends with it
            self._loop.call_soon_threadsafe(self._pages.fail, error)

    def run_input_thread(self) -> None:
        keyboard = Keyboard(sys.__stdin__.encoding if sys.__stdin__ else "utf-8")
        ahead = 0
        while not self.exit_event.is_set():
            tick = _TICK_SECONDS if keyboard.is_waiting else None
            ready = select.select([self.fileno, self._alarm.bell], [], [], tick)[0]
            if self._alarm.bell in ready:
                self._alarm.bell.recv(64)
            keyboard.escape_seconds = WHILE_TYPING if self._pages.is_typing else ESCAPE_SECONDS
            for message in keyboard.feed(self._read() if self.fileno in ready else b""):
                self.process_message(message)
                ahead += 1
            if ahead >= _KEYS_AHEAD:
                ahead = 0
                self._let_app_catch_up()

    def _let_app_catch_up(self) -> None:
        caught_up = threading.Event()
        self._loop.call_soon_threadsafe(self._pages.call_later, caught_up.set)
        while not (caught_up.wait(_TICK_SECONDS) or self.exit_event.is_set()):
            pass

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096) or _hang_up()
        except BlockingIOError:
            return b""
        except OSError:
            _hang_up()


def _hang_up() -> NoReturn:
    """Nothing waits to be saved, and an orderly exit would block on a terminal that is gone."""
    os._exit(HUNG_UP)
