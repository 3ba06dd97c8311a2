"""The app: a stack of pages on one canvas.

A key is handled to the end before the next is read, so keys typed ahead never race a new page.
"""

import os
from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import App, ComposeResult

from data.words.voice import LANGUAGES, Voice
from domain.core.say import Problem, Say, Words, say
from tui.actions import KEYS, Command, Key, key_of
from tui.widgets.canvas import Canvas
from tui.widgets.dialogs import Confirm
from tui.widgets.frame import Notice, frame
from tui.widgets.help import help_page, palette
from tui.widgets.lines import wrap
from tui.widgets.page import Page

MIN_WIDTH, MIN_HEIGHT = 80, 24


class WarbandApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { background: ansi_default; color: ansi_default; overflow: hidden; }"

    def __init__(self, first_page: "Callable[[WarbandApp], Page]", language: str = "en") -> None:
        super().__init__(ansi_color=True)
        self.names: Callable[[str, str], Words | None] = lambda kind, entry: None
        self.on_language: Callable[[str], object] = lambda language: None
        self.on_handled: Callable[[], object] = lambda: None  # After every key and timer.
        self.vetted: Callable[[Command], Command] = lambda command: command
        self.timer: Callable[[float, Callable[[], None]], object] = self.set_timer
        self.voice = Voice(language, self._name_of)
        self.voice.key_for = lambda action: KEYS[action][0]
        self.pages: list[Page] = []
        self.notice: Notice | None = None
        self.refused: Say | None = None  # The last error, for the rule book to open on.
        self.canvas = Canvas(self.redraw)
        self._first_page = first_page
        self._last_shown: Page | None = None
        self._handling = False
        self._held: list[Callable[[], None]] = []  # Timers that rang in too small a window.

    def _name_of(self, kind: str, entry: str) -> Words | None:
        return self.names(kind, entry)

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def back(self) -> None:
        """Closes the top page, unless it is the only one."""
        if len(self.pages) > 1:
            self.pages.pop()

    def replace(self, page: Page) -> None:
        self.pages[-1:] = [page]

    def reset(self, page: Page) -> None:
        self.pages[:] = [page]

    def finish(self, page: Page, then: Callable[[], object]) -> None:
        """Closes a page and runs `then` as if it were never open. A `Problem` brings it back."""
        before = list(self.pages)
        self.pages.remove(page)
        try:
            then()
        except Problem:
            self.pages[:] = before
            raise
        if not self.pages:
            self.pages.append(page)

    def tell(self, message: Say, error: bool = False) -> None:
        """Shows a notice above the footer until the next key."""
        self.notice = Notice(message, error)
        self.refused = message if error else None

    def set_language(self, language: str) -> None:
        self.voice.language = language
        self.on_language(language)

    def commands(self) -> list[Command]:
        """What works now: the top page's commands, then the global ones that it leaves alone."""
        own = [self.vetted(command) for command in self.page.commands()]
        everywhere = [
            *([Command("back", self.back)] if len(self.pages) > 1 else []),
            Command("palette", lambda: self.open(palette(self)), shown=not self.page.dialog),
            Command("language", self._next_language, shown=False),
            Command("quit", self._quit, shown=len(self.pages) == 1),
            Command("help", lambda: self.open(help_page(self))),
        ]
        taken = {command.action for command in own}
        return [*own, *(command for command in everywhere if command.action not in taken)]

    def _next_language(self) -> None:
        self.set_language(LANGUAGES[LANGUAGES.index(self.voice.language) - 1])

    def _quit(self) -> None:
        if any(page.unsaved for page in self.pages):
            self.open(Confirm(self, say("ui.quit_unsaved"), self.exit))
        else:
            self.exit()

    def attempt(self, handler: Callable[[], object]) -> None:
        """Runs a handler as a key does: a `Problem` becomes a notice, and the screen is redrawn."""
        self._handling = True
        try:
            self._guarded(handler)
            self._guarded(self.on_handled)
            while self.pages and self.page is not self._last_shown:
                self._last_shown = self.page
                self._guarded(self.page.shown)
            if self.pages:
                self._guarded(self.page.settled)
        finally:
            self._handling = False
        self.redraw()

    def later(self, seconds: float, handler: Callable[[], object]) -> None:
        """Runs a handler as a key does, after a pause that is kept by `timer`."""

        def ring() -> None:
            if self.too_small:
                self._held.append(partial(self.later, seconds, handler))
            elif not self._is_ending:
                self.attempt(handler)

        self.timer(seconds, ring)

    @property
    def _is_ending(self) -> bool:
        return self._exit or self._exception is not None

    def _guarded(self, handler: Callable[[], object]) -> None:
        try:
            handler()
        except Problem as problem:
            self.tell(problem.why, error=True)

    @property
    def too_small(self) -> bool:
        return self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT

    def redraw(self) -> None:
        """Draws the pages again. Needed only for a change that no key caused."""
        if self._handling or self._exception or not self.pages:
            return
        width, height = self.size
        if self.too_small:
            notice = self.voice("ui.too_small", width=MIN_WIDTH, height=MIN_HEIGHT)
            self.canvas.show(wrap(notice, width), width, height)
        else:
            self.canvas.show(frame(self, width, height), width, height)

    def press(self, key: Key) -> None:
        if key.name in ("ctrl+c", "ctrl+q"):
            self.exit()
        else:
            self._input(partial(self._dispatch, key))

    def _input(self, handler: Callable[[], object]) -> None:
        # Keys typed ahead of quitting must not give orders that nobody will see.
        if self.pages and not self.too_small and not self._is_ending:
            self.notice = None
            self.attempt(handler)

    def _dispatch(self, key: Key) -> None:
        # A refusal is kept through the Escapes that it may take to get back to a tab.
        if key.name not in (*KEYS["back"], *KEYS["rulebook"]):
            self.refused = None
        if self.page.wants(key):
            self.page.take(key)
            return
        matches = [command for command in self.commands() if key.name in command.keys]
        if allowed := [command for command in matches if command.refusal is None]:
            allowed[0].run()
        elif matches and matches[0].refusal:
            self.tell(matches[0].refusal, error=True)

    def compose(self) -> ComposeResult:
        self.open(self._first_page(self))
        self.attempt(lambda: None)
        yield self.canvas

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.press(key_of(event.character or "") if event.is_printable else Key(event.key))
        elif isinstance(event, events.Paste):
            self._input(lambda: self.page.paste(event.text))
        elif not isinstance(event, events.MouseEvent | events.AppFocus | events.AppBlur):
            await super().on_event(event)
            if isinstance(event, events.Resize) and self.canvas.is_mounted:
                self._resized()

    def _resized(self) -> None:
        # A window that shrinks and grows back at once has lost its text, at an unchanged size.
        self.canvas.refresh()
        self.redraw()
        if not self.too_small:
            while self._held:
                self._held.pop(0)()

    def _fatal_error(self) -> None:
        """Ends without Textual's traceback: `play` raises the error once the terminal is sane."""
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    def play(self) -> None:
        """Runs the app, leaving the mouse to the terminal so that text can be selected."""
        if os.name == "posix":
            from tui.terminal.driver import TerminalDriver

            self.driver_class = TerminalDriver
        self.run(mouse=False)
        if self._exception:
            raise self._exception
