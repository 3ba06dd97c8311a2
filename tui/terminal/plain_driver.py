"""Textual's driver for Linux and macOS, made fit for a plain terminal by public methods."""

import re
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from tui.widgets.page_app import PageApp

SHOW_CURSOR, HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"
# Key and focus reports, questions about modes, and the pointer's shape. The Linux console prints
# some as text, and a dropped line would leave the reports going to the player's own shell.
_UNWANTED = re.compile(r"\x1b\[(>\d+u|<u|\?1004[hl]|\?\d+\$p)|\x1b\]22;.*")
_LEAVE_SCREEN = "\x1b[?1049l"
_WIPE = "\x1b[0m\x1b[H\x1b[J"  # A terminal with no second screen would keep the last page.


class PlainDriver(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursor = HIDE_CURSOR
        if isinstance(app := arguments[0], PageApp):
            self.attach(app)

    def attach(self, app: PageApp) -> None:
        self._pages = app
        app.show_cursor = self.show_cursor

    def write(self, data: str) -> None:
        if data in (SHOW_CURSOR, HIDE_CURSOR):
            self._cursor = data
        if not _UNWANTED.fullmatch(data):
            super().write(_WIPE + data if data == _LEAVE_SCREEN else data)

    def show_cursor(self, is_shown: bool) -> None:
        if (wanted := SHOW_CURSOR if is_shown else HIDE_CURSOR) != self._cursor:
            self.write(wanted)
