"""An app whose screens are `Page`s: its stack, its notice, and when it draws."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol

from textual.app import App
from textual.geometry import Offset

from data.words.voice import Voice
from domain.core.say import Problem, Say, Words
from tui.actions import KEYS, Command
from tui.widgets.canvas import Canvas, caret_in, cleaned
from tui.widgets.charset import Charset
from tui.widgets.frame import Notice, frame
from tui.widgets.lines import Line, wrap
from tui.widgets.page import Page
from tui.widgets.palettes import LANTERN, TERMINAL, THEMES
from tui.widgets.theme import Colours, colours_of

MIN_WIDTH, MIN_HEIGHT = 60, 20
TRUE_COLOUR = 2**24
# A key gives up the interpreter at every read and write, and waits this long to get it back from
# a thread that computes. Python's own 5 ms would add up to a delay that can be felt.
_SWITCH_SECONDS = 0.0001
_MOMENT = 0.01

Handler = Callable[[], object]


class Painter(Protocol):
    """Sends frames to the terminal in Textual's place."""

    def paint(self, lines: Sequence[Line], colours: Colours) -> None: ...

    def forget(self) -> None:
        """The terminal may show anything now."""


class PageApp(App[None], inherit_bindings=False):
    """Textual's screen stack is the only one. Its own blank screen lies under the first page."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden; }"

    def __init__(self, language: str) -> None:
        super().__init__(ansi_color=True)
        for theme in THEMES.values():
            self.register_theme(theme)
        self.set_reactive(App.theme, LANTERN.name)
        self.motion = False  # Whether dice may tumble. On a terminal it is the player's choice.
        self.colour_count = TRUE_COLOUR  # Of the terminal.
        self.names: Callable[[str, str], Words | None] = lambda kind, entry: None
        self.on_language: Callable[[str], object] = lambda language: None
        self.on_looks: Callable[[], object] = lambda: None  # A theme and motion were chosen.
        self.on_handled: Callable[[], object] = lambda: None  # After every key and timer.
        self.vetted: Callable[[Command], Command] = lambda command: command
        self.worded: Callable[[Say], Say] = lambda message: message  # Every notice passes it.
        self.timer: Callable[[float, Callable[[], None]], object] = self.set_timer
        self.in_thread: Callable[[Callable[[], Handler], Callable[[Handler], None]], None]
        self.in_thread = self._in_worker
        self.voice = Voice(language, lambda kind, entry: self.names(kind, entry))
        self.voice.key_for = lambda action: KEYS[action][0]
        self.charset = Charset()
        self.painter: Painter | None = None
        self.show_cursor: Callable[[bool], object] | None = None  # If the terminal lends its own.
        self.notice: Notice | None = None
        self.refused: Say | None = None  # The last error, for the rule book to open on.
        self.is_doubled = False  # The key being handled is an Enter on the heels of another.
        self.is_ending = False
        self.is_typing = False  # As of the last frame, for the input thread to read.
        self._kept: list[Page] = []
        self._moves: list[Awaitable[object]] = []  # Of the stack, which Textual has yet to finish.
        self._last_shown: Page | None = None
        self._handling = False
        self._held: list[Callable[[], None]] = []  # Timers that rang in too small a window.

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def canvas(self) -> Canvas:
        return self.page.canvas

    @property
    def colours(self) -> Colours:
        theme = self.current_theme if self.has_themes else TERMINAL
        is_coarse = self.colour_count < TRUE_COLOUR
        colours = colours_of(theme, not self.no_color, self.show_cursor is None, is_coarse)
        base = next((page for page in reversed(self.pages) if not page.dialog), None)
        return colours.with_sides(*sides) if base and (sides := base.side_roles()) else colours

    @property
    def has_themes(self) -> bool:
        """Whether the terminal can show any colours but its own."""
        return self.colour_count >= 256 and not self.no_color

    def wear(self, theme: str) -> None:
        """As setting `theme` does, without the wait for style sheets that no page uses."""
        self.set_reactive(App.theme, theme)

    def open(self, page: Page) -> None:
        if page.is_kept and page not in self._kept:
            self._kept.append(page)
            self.install_screen(page, str(id(page)))
        self._moves.append(self.push_screen(page))

    def restack(self, pages: Sequence[Page]) -> None:
        """Closes and opens pages until these are the ones open."""
        while (now := self.pages) != list(pages[: len(now)]):
            self._moves.append(self.pop_screen())
        for page in pages[len(now) :]:
            self.open(page)

    def back(self) -> None:
        """Closes the top page, unless it is the only one."""
        self.restack(self.pages[:-1] or self.pages)

    def replace(self, page: Page) -> None:
        self.restack([*self.pages[:-1], page])

    def reset(self, page: Page) -> None:
        self.restack([page])

    def finish(self, page: Page, then: Callable[[], object]) -> None:
        """Closes a page and runs `then` as if it were never open. A `Problem` brings it back."""
        before = self.pages
        self.restack([one for one in before if one is not page])
        try:
            then()
        except Problem:
            self.restack(before)
            raise
        if not self.pages:
            self.open(page)

    async def stack_settled(self) -> None:
        """Until Textual has mounted and removed all that was opened and closed."""
        while self._moves:
            await self._moves.pop(0)

    def tell(self, message: Say, error: bool = False) -> None:
        """Shows a notice above the footer until the next key."""
        self.notice = Notice(self.worded(message), error)
        self.refused = message if error else None

    def set_language(self, language: str) -> None:
        self.voice.language = language
        self.on_language(language)

    def commands(self) -> list[Command]:
        return [self.vetted(command) for command in self.page.commands()]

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
        self._let_go()
        self.redraw()

    def later(self, seconds: float, handler: Callable[[], object]) -> None:
        """Runs a handler as a key does, after a pause that is kept by `timer`."""
        self.timer(seconds, partial(self._ring, seconds, handler))

    def aside(self, work: Callable[[], Handler]) -> None:
        """Does long work off the event loop, and runs the handler that it returns as a key does."""
        self.in_thread(work, partial(self._ring, _MOMENT))

    def _ring(self, seconds: float, handler: Handler) -> None:
        if self.too_small:
            self._held.append(partial(self.later, seconds, handler))
        elif not self.is_ending:
            self.attempt(handler)

    def _in_worker(self, work: Callable[[], Handler], then: Callable[[Handler], None]) -> None:
        def run() -> None:
            try:
                handler = work()
            except Exception as error:  # noqa: BLE001 - It is raised again on the event loop.
                handler = partial(_raise, error)
            self.call_later(then, handler)

        sys.setswitchinterval(_SWITCH_SECONDS)
        self.run_worker(run, thread=True)

    @property
    def too_small(self) -> bool:
        return self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT

    def redraw(self) -> None:
        """Draws the pages again. Needed only for a change that no key caused."""
        if self._handling or self.is_ending or not self.pages:
            return
        width, height = self.size
        if self.too_small:
            drawn = wrap(self.voice("ui.too_small", width=MIN_WIDTH, height=MIN_HEIGHT), width)
        else:
            drawn = frame(self, width, height)
        if self.painter:
            self.canvas.lines = cleaned(drawn, width, height, self.charset)
            self.is_typing = caret_in(self.canvas.lines) is not None
            self.painter.paint(self.canvas.lines, self.colours)
            return
        if (colours := self.colours) != self.canvas.colours:
            self.canvas.refresh()
        self.canvas.charset, self.canvas.colours = self.charset, colours
        self.canvas.show(drawn, width, height)
        if caret := caret_in(self.canvas.lines):
            self.cursor_position = Offset(*caret)
        if self.show_cursor:
            self.show_cursor(caret is not None)

    def repaint(self) -> None:
        """Sends the whole screen again, whatever the terminal is thought to show."""
        if self.painter:
            self.painter.forget()
        else:
            self.screen.refresh()
        self.redraw()
        while self._held and not self.too_small:
            self._held.pop(0)()

    def fail(self, error: Exception) -> None:
        """Ends the app with an error that is no `Problem`."""
        raise error

    def _guarded(self, handler: Callable[[], object]) -> None:
        try:
            handler()
        except Problem as problem:
            self.tell(problem.why, error=True)

    def _let_go(self) -> None:
        for page in [one for one in self._kept if not one.is_kept and one not in self.pages]:
            self._kept.remove(page)
            self.uninstall_screen(page)
            self._moves.append(page.remove())


def _raise(error: Exception) -> None:
    raise error
