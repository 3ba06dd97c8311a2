"""Starting the app: which page comes first, and how the process ends."""

import gc
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING

from domain.core.say import Problem, say
from saves.campaigns import library, preferences
from saves.disk.discretion import without_paths
from saves.play.session import Session
from tui import crash
from tui.actions import Command
from tui.app import WarbandApp
from tui.screens.shell import guest_keys
from tui.screens.shell.campaign_switcher import Shelf
from tui.widgets.charset import Charset
from tui.widgets.page import Page
from tui.widgets.palettes import THEMES

if TYPE_CHECKING:
    from saves.hosting.guests import Guest

# Leaves the alternate screen, shows the cursor, wraps lines, and turns off bracketed paste.
_PLAIN_TERMINAL = b"\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"
_COLLECT_AFTER = 5000


class CampaignApp(WarbandApp):
    """Opens on `save`, or else on the campaign that was open last."""

    def __init__(
        self,
        save: Path | None,
        language: str,
        seed: int | None,
        seat: str | None = None,
        guest: "Guest | None" = None,
    ) -> None:
        super().__init__(lambda _: self._dressed(self._opening_page()), language)
        self.shelf = Shelf(self, seed, seat, guest)
        self.on_language = self.shelf.keep_language
        self.shelf.on_seated = self._take_own_keys
        self.on_looks = self._keep_looks
        self.may_suspend = not self.shelf.is_remote  # He has no shell to go back to.
        if self.shelf.is_remote:
            self.worded = without_paths
        self._save = save
        self._has_drawn = False

    def _take_own_keys(self, session: Session) -> None:
        """A seat under OpenSSH who has moved none keeps those of its account's settings file."""
        if (chosen := guest_keys.chosen(session.recall(guest_keys.MEMO))) or session.guest:
            try:
                guest_keys.put_in_force(chosen)
            except Problem as problem:
                self.tell(problem.why, error=True)

    def commands(self) -> list[Command]:
        """A campaign with no warband has no tabs, and is just the one to invite newcomers to."""
        desk, own = self.shelf.desk, super().commands()
        if desk and not desk.warband and len(self.pages) == 1:
            return [*own, *desk.visitors.commands()]
        return own

    def _memory(self) -> preferences.Memory | None:
        """A seat's looks are in its campaign, so they are known only while that is open."""
        if not self.shelf.is_remote:
            return preferences.Home()
        return self.shelf.desk.session if self.shelf.desk else None

    def _dressed(self, page: Page) -> Page:
        if memory := self._memory():
            if (theme := memory.recall("theme")) in THEMES:
                self.wear(theme)
            if motion := memory.recall("motion"):
                self.motion = motion != "off"
        return page

    def _keep_looks(self) -> None:
        if memory := self._memory():
            memory.remember("theme", self.theme)
            memory.remember("motion", "on" if self.motion else "off")

    def _opening_page(self) -> Page:
        path = self._save or library.last_opened()
        if not self.shelf.is_remote and crash.last_start_failed():
            self.tell(say("terminal.failed_start"), error=True)
        elif path and (self._save is None or path.exists()):
            try:
                self.shelf.open(path)
            except Problem as problem:
                self.tell(problem.why, error=True)
        if self.pages:
            return self.page
        if self.shelf.is_remote:
            return self.shelf.dead_end()

        from tui.screens.start.campaigns import CampaignsPage
        from tui.screens.start.welcome import WelcomePage

        if path and self.refused:
            from tui.screens.start.backups import offer_backups

            self.open(CampaignsPage(self.shelf))
            offer_backups(self.shelf, path, self.refused)
            return self.page
        if self.notice or (self._save is None and library.campaigns()):
            return CampaignsPage(self.shelf)
        return WelcomePage(self.shelf, self._save)

    def fail(self, error: Exception) -> None:
        """The next start must not lead straight back to the page that failed."""
        if not self._has_drawn and not self.shelf.is_remote:
            crash.note_failed_start()
        if desk := self.shelf.desk:
            desk.remember("tab", "journal" if desk.tab == "roster" else "roster")
        super().fail(error)

    def redraw(self) -> None:
        super().redraw()
        self._has_drawn |= bool(self.pages and self.canvas.lines)

    def on_unmount(self) -> None:
        # Every order is in the save already, and there is no screen left to tell of a failure.
        with suppress(Problem):
            self.shelf.close()


def make_app(
    save: Path | None,
    language: str,
    seed: int | None = None,
    seat: str | None = None,
    guest: "Guest | None" = None,
) -> CampaignApp:
    return CampaignApp(save, language, seed, seat, guest)


def run(
    save: Path | None,
    language: str,
    seed: int | None = None,
    seat: str | None = None,
    charset: Charset | None = None,
    guest: "Guest | None" = None,
) -> None:
    _end_on_signals()
    app = make_app(save, language, seed, seat, guest)
    app.charset = charset or Charset.of(sys.stdout)
    app.motion = True
    app.call_later(_collect_as_usual)
    app.call_later(app.shelf.watch)
    app.play()


def _collect_as_usual() -> None:
    """What start-up has made stays for good, so no later collection need look at it."""
    gc.freeze()
    gc.set_threshold(_COLLECT_AFTER)


def _end_on_signals() -> None:
    """Nothing waits to be saved, and an orderly exit would spin on a terminal that is gone."""
    if os.name != "posix":
        return
    import termios

    modes = termios.tcgetattr(0) if os.isatty(0) else None

    def leave(number: int, _frame: FrameType | None) -> None:
        if modes:
            with suppress(OSError, termios.error):
                termios.tcsetattr(0, termios.TCSANOW, modes)
                os.write(1, _PLAIN_TERMINAL)
        os._exit(128 + number)

    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, leave)
