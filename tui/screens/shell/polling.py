"""Wakes the app for a poll only when there is something to see.

Waking the event loop costs several times as much as looking, and a host pays it for every guest.
"""

from asyncio import get_running_loop
from contextvars import copy_context
from threading import Thread
from time import sleep
from typing import TYPE_CHECKING

from tui.screens.shell.other_players import POLL_SECONDS

if TYPE_CHECKING:
    from tui.screens.shell.campaign_switcher import Shelf


class Poller(Thread):
    """Make it on the event loop. Its thread only asks `is_astir`, and never touches a page."""

    def __init__(self, shelf: "Shelf") -> None:
        super().__init__(name="poller", daemon=True)
        self._shelf, self._loop, self._app_context = shelf, get_running_loop(), copy_context()
        self._is_called = False  # Polls measure time, so they must not pile up behind a slow key.

    def run(self) -> None:
        while not self._loop.is_closed():
            sleep(POLL_SECONDS)
            desk = self._shelf.desk
            if desk and not self._is_called and desk.company.is_astir():
                self._is_called = True
                try:
                    self._loop.call_soon_threadsafe(self._poll, context=self._app_context)
                except RuntimeError:  # The loop has just closed.
                    return

    def _poll(self) -> None:
        app, self._is_called = self._shelf.app, False
        try:
            if app.is_running:
                self._shelf.poll()
        except Exception as error:  # noqa: BLE001 - The loop would only log it.
            app.fail(error)
